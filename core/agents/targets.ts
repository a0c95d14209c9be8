import type { Start } from "../world.ts";
import { asPrimary, hasPlainConfiguration } from "./opencode_subagent.ts";

/** What an agent is told besides the prompt. What its target does not take is null by now. */
export interface Briefing {
  readonly prompt: string;
  readonly agent: string | null;
  readonly model: string | null;
  readonly system: string | null;
}

/** What is known only when the agent is about to start. */
export interface Circumstances {
  /** A file that holds the system prompt. */
  readonly systemFile: string;
  /** What the program's `--version` said, for a target that `asksVersion`. */
  readonly version: string;
  /** Whether the target's own files make the briefing's agent a subagent. */
  readonly isSubagent?: boolean;
  /** The variables that the program inherits. */
  readonly env?: Start["env"];
}

export interface Launch {
  readonly argv: readonly string[];
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** What goes to stdin, where that is not just the prompt. */
  readonly input?: string;
}

/** An agent that slash can hand a prompt to. */
export interface Target {
  readonly id: string;
  /** The `provider/` of the models that it takes from other hosts' commands, less that prefix. */
  readonly providers?: readonly string[];
  readonly takesAgent?: boolean;
  readonly takesSystem?: boolean;
  /** Whether it has the system prompts and tools of its own host's agents already. */
  readonly knowsOwnAgents?: boolean;
  /** Whether its ACP modes are agents. Every other target's say what it may do without asking. */
  readonly modesAreAgents?: boolean;
  /** What it would act on, and not take as text, in an agent's name. */
  readonly activeInAgent?: RegExp;
  readonly asksVersion?: boolean;
  /** How to run one prompt. Without it, that goes over ACP. */
  readonly headless?: (briefing: Briefing, circumstances: Circumstances) => Launch;
  readonly acp?: (briefing: Omit<Briefing, "prompt">, circumstances: Circumstances) => Launch;
}

/** Linux takes no argument or variable over 128 KiB, and a character may be three bytes. */
const LONGEST_ARGUMENT = 40_000;

function flag(name: string, value: string | null | undefined): string[] {
  return value ? [name, value] : [];
}

/** Whether the system can pass a text as an argument or a variable. */
export function fitsArgument(text: string): boolean {
  return text.length <= LONGEST_ARGUMENT && !text.includes("\0");
}

export function looksLikeOption(value: string): boolean {
  return value.trimStart().startsWith("-");
}

/** A system prompt goes by its file where it could not be an argument, or might be taken for an option. */
function systemFlag(asText: string, asFile: string, system: string | null, systemFile: string): string[] {
  return system && (!fitsArgument(system) || looksLikeOption(system)) ? [asFile, systemFile] : flag(asText, system);
}

function openCodeVariables(agent: string | null, { isSubagent, env }: Circumstances): Launch["env"] {
  return agent && isSubagent ? asPrimary(agent, env) : {};
}

export const TARGETS: readonly Target[] = [
  {
    id: "opencode",
    takesAgent: true,
    modesAreAgents: true,
    // A subagent's name is written into its configuration, where these read a variable or a file.
    activeInAgent: /\{(env|file):/,
    asksVersion: true,
    headless: ({ agent, model }, circumstances) => {
      const [name, variant] = model?.split("#") ?? [];
      // Version 2 would leave a service running, and version 1 fails on `#variant`.
      const isVersion2 = /^\D*[2-9]\.\d+\./.test(circumstances.version);
      const own = isVersion2
        ? ["--standalone", ...flag("--model", model)]
        : [...flag("--model", name), ...flag("--variant", variant)];
      const argv = ["opencode", "run", ...flag("--agent", agent), ...own];
      // Version 2 lets a subagent lead a run anyway.
      const isLeftAlone = isVersion2 && !hasPlainConfiguration(circumstances.env);
      return { argv, env: isLeftAlone ? {} : openCodeVariables(agent, circumstances) };
    },
    acp: ({ agent }, circumstances) => ({ argv: ["opencode", "acp"], env: openCodeVariables(agent, circumstances) }),
  },
  {
    id: "claude",
    providers: ["anthropic"],
    takesAgent: true,
    takesSystem: true,
    // It would read each `@path`, and run a leading `/name`.
    headless: ({ prompt, agent, model, system }, { systemFile }) => ({
      argv: [
        "claude",
        "-p",
        ...flag("--agent", agent),
        ...flag("--model", model),
        ...systemFlag("--system-prompt", "--system-prompt-file", system, systemFile),
      ],
      env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" },
      input: prompt.startsWith("/") ? `\n${prompt}` : prompt,
    }),
    acp: () => ({ argv: ["claude-agent-acp"], env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" } }),
  },
  {
    // Piped text is expanded again whatever one does, so even one prompt goes over ACP.
    id: "gemini",
    providers: ["google"],
    takesSystem: true,
    acp: ({ model, system }, { systemFile }) => ({
      argv: ["gemini", "--acp", ...flag("--model", model)],
      env: { GEMINI_SYSTEM_MD: system ? systemFile : undefined },
    }),
  },
  {
    id: "codex",
    providers: ["openai"],
    headless: ({ model }) => ({ argv: ["codex", "exec", ...flag("--model", model), "-"] }),
    acp: () => ({ argv: ["codex-acp"] }),
  },
  {
    id: "letta",
    takesAgent: true,
    headless: ({ agent, model }) => ({ argv: ["letta", "-p", ...flag("--agent", agent), ...flag("--model", model)] }),
  },
  {
    id: "forge",
    takesAgent: true,
    knowsOwnAgents: true,
    // It attaches each `@[path]`, except in what is piped beside `-p`.
    headless: ({ prompt, agent, model }) => ({
      argv: [
        "forge",
        ...flag("--agent", agent),
        ...flag("-p", prompt.includes("@[") ? "Do as the piped text says." : null),
      ],
      env: { FORGE_SESSION__MODEL_ID: model ?? undefined },
    }),
  },
  {
    id: "llm",
    providers: ["openai", "anthropic", "google"],
    takesSystem: true,
    headless: ({ model, system }, { systemFile }) => ({
      argv: [
        "llm",
        ...flag("-m", model),
        ...systemFlag("-s", "--sf", system, systemFile),
      ],
    }),
  },
];
