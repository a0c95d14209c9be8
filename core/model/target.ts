import type { Environment } from "../workspace/workspace.ts";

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
  readonly env?: Environment["env"];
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
  /** Whether its own commands name models as `provider/id`. */
  readonly namesProviders?: boolean;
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
