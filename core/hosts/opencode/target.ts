import { flag, splitProvider, splitVariant } from "../../agents/program_arguments.ts";
import { ask, type Asking } from "../../base/questions.ts";
import type { AgentRequest, Launch, LaunchContext, Target } from "../../model/target.ts";
import { headerWithOnly, jsonWithOnly, settingsAt, settingsInMarkdown } from "../shared/project_settings.ts";
import { findAgent } from "./agents.ts";
import { type Edition, OPENCODE } from "./edition.ts";
import { openVersion1, openVersion2 } from "./interface.ts";
import { OPENS_SUBSTITUTION } from "./substitute.ts";
import { allowingFolders, asPrimary, inheritedConfiguration } from "./variables.ts";

/** OpenCode runs npm in its folder as it starts, and an `.npmrc` there can name programs for npm to run. */
const CODE = ["plugin", "plugins", "tool", "tools", ".npmrc"];
const AGENTS = ["agent", "agents", "mode", "modes"];
const PROMPTS = ["command", "commands", "skill", "skills"];
const BORROWED_PROMPTS = [".claude/skills", ".agents/skills"];

const hasOnlyCommands = jsonWithOnly(["$schema", "command", "commands"]);
/** An agent's other keys can grant it tools and permissions. */
const isPlainAgent = headerWithOnly(["name", "description", "mode", "model", "variant", "temperature", "color"]);

/** OpenCode fills in `{env:…}` and `{file:…}` before it parses a file, so with those it may see other keys than slash. */
function isPlainConfiguration(text: string): boolean {
  return hasOnlyCommands(text) && !OPENS_SUBSTITUTION.test(text);
}

/** OpenCode evaluates front matter that opens with `---js`, in every command and skill, as it starts. */
function namesNoLanguage(text: string): boolean {
  return !/^\ufeff?---(?!-)[^\S\n]*\S/.test(text);
}

export function* projectSettings(folder: string, { hiddenFolders, jsonNames }: Edition): Asking<string[]> {
  const inOwnFolders = (names: string[]) => hiddenFolders.flatMap((own) => names.map((name) => `${own}/${name}`));
  const json = [...jsonNames.toReversed(), "tui.json", "tui.jsonc"];
  return [
    ...yield* settingsAt(folder, [...json, ...inOwnFolders(json)], isPlainConfiguration),
    ...yield* settingsAt(folder, inOwnFolders(CODE)),
    ...yield* settingsInMarkdown(folder, inOwnFolders(AGENTS), isPlainAgent),
    ...yield* settingsInMarkdown(folder, [...inOwnFolders(PROMPTS), ...BORROWED_PROMPTS], namesNoLanguage),
  ];
}

/** A dry run starts no program, and so shows what version 1 takes. */
function* isVersion2({ isDryRun }: LaunchContext): Asking<boolean> {
  return !isDryRun && /^\D*[2-9]\.\d+\./.test(yield* ask({ kind: "programVersion", program: "opencode" }));
}

/** The variables that let the agent lead a session, if it is a subagent. */
function* variablesForAgent(
  agent: string | null,
  edition: Edition,
  launchContext: LaunchContext,
): Asking<Launch["env"]> {
  const definition = agent ? yield* findAgent(agent, launchContext.workspace, edition) : null;
  return agent && definition?.isSubagent ? asPrimary(agent, edition, launchContext) : {};
}

function* runVersion1(request: AgentRequest, launchContext: LaunchContext, edition: Edition): Asking<Launch> {
  const { agent, model, skillFolders } = request;
  // Version 1 fails on `#variant`.
  const { id, variant } = splitVariant(model);
  return {
    argv: [edition.program, "run", ...flag("--agent", agent), ...flag("--model", id), ...flag("--variant", variant)],
    env: {
      ...yield* variablesForAgent(agent, edition, launchContext),
      ...allowingFolders(skillFolders, edition, launchContext),
    },
  };
}

/** Version 2 lets a subagent lead a run anyway, and without `--standalone` it would leave a service running. */
function* runVersion2({ agent, model }: AgentRequest, launchContext: LaunchContext): Asking<Launch> {
  const canAdd = inheritedConfiguration(OPENCODE, launchContext) !== null;
  return {
    argv: ["opencode", "run", ...flag("--agent", agent), "--standalone", ...flag("--model", model)],
    env: canAdd ? yield* variablesForAgent(agent, OPENCODE, launchContext) : {},
  };
}

/** Version 1 of OpenCode, or a fork of that, as a target. */
export function targetOfVersion1(edition: Edition): Target {
  const { program } = edition;
  return {
    id: program,
    takes: ["agent"],
    parseModel: splitProvider,
    // A subagent's name is written into the configuration, where `{env:` and `{file:` read a variable and a file. A
    // permission names folders by a pattern.
    misreads: (setting, value) => (setting === "agent" ? OPENS_SUBSTITUTION : /[*?]/).test(value),
    projectSettings: (folder) => projectSettings(folder, edition),
    headless: (request, launchContext) => runVersion1(request, launchContext, edition),
    interactive: (request, launchContext) => openVersion1(request, launchContext, edition),
    acp: {
      program,
      *launch({ agent }, launchContext) {
        return { argv: [program, "acp"], env: yield* variablesForAgent(agent, edition, launchContext) };
      },
      session: ({ skillFolders }) => ({ folders: skillFolders }),
      agentSetting: "mode",
    },
  };
}

export const openCodeTarget: Target = {
  ...targetOfVersion1(OPENCODE),
  *headless(request, launchContext) {
    const run = (yield* isVersion2(launchContext)) ? runVersion2 : runVersion1;
    return yield* run(request, launchContext, OPENCODE);
  },
  *interactive(request, launchContext) {
    const open = (yield* isVersion2(launchContext)) ? openVersion2 : openVersion1;
    return yield* open(request, launchContext, OPENCODE);
  },
};
