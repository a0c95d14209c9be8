import { flag, splitVariant } from "../../agents/program_arguments.ts";
import { ask, type Asking } from "../../base/questions.ts";
import type { AgentRequest, Launch, LaunchContext, Target } from "../../model/target.ts";
import { headerWithOnly, jsonWithOnly, settingsAt, settingsInMarkdown } from "../shared/project_settings.ts";
import { findAgent } from "./agents.ts";
import { openVersion1, openVersion2 } from "./interface.ts";
import { allowingFolders, asPrimary, hasPlainConfiguration, inheritedVariables } from "./variables.ts";

const inOwnFolder = (...names: string[]) => names.map((name) => `.opencode/${name}`);

const JSON_NAMES = ["opencode.json", "opencode.jsonc", "tui.json", "tui.jsonc"];
/** OpenCode runs npm in its folder as it starts, and an `.npmrc` there can name programs for npm to run. */
const CODE = inOwnFolder("plugin", "plugins", "tool", "tools", ".npmrc");
const AGENTS = inOwnFolder("agent", "agents", "mode", "modes");
const PROMPTS = [...inOwnFolder("command", "commands", "skill", "skills"), ".claude/skills", ".agents/skills"];

const hasOnlyCommands = jsonWithOnly(["$schema", "command", "commands"]);
/** An agent's other keys can grant it tools and permissions. */
const isPlainAgent = headerWithOnly(["name", "description", "mode", "model", "variant", "temperature", "color"]);

/** OpenCode fills in `{env:…}` and `{file:…}` before it parses a file, so with those it may see other keys than slash. */
function isPlainConfiguration(text: string): boolean {
  return hasOnlyCommands(text) && !/\{(env|file):/.test(text);
}

/** OpenCode evaluates front matter that opens with `---js`, in every command and skill, as it starts. */
function namesNoLanguage(text: string): boolean {
  return !/^\ufeff?---(?!-)[^\S\n]*\S/.test(text);
}

function* projectSettings(folder: string): Asking<string[]> {
  return [
    ...yield* settingsAt(folder, [...JSON_NAMES, ...inOwnFolder(...JSON_NAMES)], isPlainConfiguration),
    ...yield* settingsAt(folder, CODE),
    ...yield* settingsInMarkdown(folder, AGENTS, isPlainAgent),
    ...yield* settingsInMarkdown(folder, PROMPTS, namesNoLanguage),
  ];
}

/** A dry run starts no program, and so shows what version 1 takes. */
function* isVersion2({ isDryRun }: LaunchContext): Asking<boolean> {
  return !isDryRun && /^\D*[2-9]\.\d+\./.test(yield* ask({ kind: "programVersion", program: "opencode" }));
}

/** The variables that let the agent lead a session, if it is a subagent. */
function* variablesForAgent(agent: string | null, launchContext: LaunchContext): Asking<Launch["env"]> {
  const definition = agent ? yield* findAgent(agent, launchContext.workspace) : null;
  return agent && definition?.isSubagent ? asPrimary(agent, inheritedVariables(launchContext)) : {};
}

function* headless({ agent, model, skillFolders }: AgentRequest, launchContext: LaunchContext): Asking<Launch> {
  const inherited = inheritedVariables(launchContext);
  const run = ["opencode", "run", ...flag("--agent", agent)];
  if (yield* isVersion2(launchContext)) {
    // Version 2 lets a subagent lead a run anyway, and without the option it would leave a service running.
    const env = hasPlainConfiguration(inherited) ? yield* variablesForAgent(agent, launchContext) : {};
    return { argv: [...run, "--standalone", ...flag("--model", model)], env };
  }
  // Version 1 fails on `#variant`.
  const { id, variant } = splitVariant(model);
  return {
    argv: [...run, ...flag("--model", id), ...flag("--variant", variant)],
    env: { ...yield* variablesForAgent(agent, launchContext), ...allowingFolders(skillFolders, inherited) },
  };
}

export const openCodeTarget: Target = {
  id: "opencode",
  takes: ["agent"],
  parseModel(model) {
    const [, provider, id] = /^([^/]+)\/(.+)/.exec(model) ?? [];
    return provider && id ? { provider, id } : null;
  },
  // A subagent's name is written into the configuration, where `{env:` and `{file:` read a variable and a file. A
  // permission names folders by a pattern.
  misreads: (setting, value) => (setting === "agent" ? /\{(env|file):/ : /[*?]/).test(value),
  projectSettings,
  headless,
  *interactive(request, launchContext) {
    const open = (yield* isVersion2(launchContext)) ? openVersion2 : openVersion1;
    return yield* open(request, launchContext);
  },
  acp: {
    program: "opencode",
    *launch({ agent }, launchContext) {
      return { argv: ["opencode", "acp"], env: yield* variablesForAgent(agent, launchContext) };
    },
    session: ({ skillFolders }) => ({ folders: skillFolders }),
    agentSetting: "mode",
  },
};
