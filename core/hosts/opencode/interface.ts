// OpenCode's interface takes a first message only on its command line, where other users could read it. (Version 1 takes
// piped text too, but then reads no keys.) So the first message calls a command that prints the prompt's file.
import { flag, splitVariant } from "../../agents/program_arguments.ts";
import { Failure } from "../../base/failure.ts";
import { resolvePath } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import { WORD_JOINER } from "../../base/text.ts";
import type { AgentRequest, Launch, LaunchContext } from "../../model/target.ts";
import { isOnOtherShare } from "../../workspace/network_paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { findAgent } from "./agents.ts";
import { type Edition, OPENCODE } from "./edition.ts";
import { OPENS_SUBSTITUTION } from "./substitute.ts";
import { allowingFolders, asVariables, requireConfiguration, withAgentSettings } from "./variables.ts";

const COMMAND_NAME = "slash-prompt";
const COMMAND = { description: "The prompt from slash", template: '!`cat "$SLASH_PROMPT_FILE"`' };
/** The space closes the menu of commands. */
const CALL = ["--prompt", `/${COMMAND_NAME} `];

/** What version 1 looks up in a block's output, as a file and then as an agent. The group is the name. */
const MENTION = /(?<![\w`])@(?=[^\s`,])(\.?[^\s`,.]*(?:\.[^\s`,.]+)*)/g;
const AGENT_NAME = /^\w[\w./-]*$/;

/** The variables that define the command, and that let the request's agent lead a session with the request's model. */
function* variablesFor(
  { agent, model }: AgentRequest,
  defaults: object,
  edition: Edition,
  launchContext: LaunchContext,
): Asking<object> {
  // OpenCode would fill these in from a variable or a file, as it reads its configuration.
  if (OPENS_SUBSTITUTION.test(model ?? "")) throw new Failure(`"${model}" is not the name of a model`);
  const own = requireConfiguration(edition, launchContext, `cannot give ${edition.title} a first message`);
  const definition = agent ? yield* findAgent(agent, launchContext.workspace, edition) : null;
  const { id, variant } = splitVariant(model);
  // An agent's own model would beat any other, and neither version has an option for a variant.
  const settings = { ...definition?.isSubagent && { mode: "all" }, ...id && { model: id, variant } };
  const config = Object.keys(settings).length
    ? withAgentSettings(own, agent ?? edition.primaryAgents[0], settings)
    : own;
  return {
    ...asVariables({ ...config, ...defaults, command: { ...config.command, [COMMAND_NAME]: COMMAND } }, edition),
    SLASH_PROMPT_FILE: launchContext.promptFile,
  };
}

/** Puts an invisible character after each mention of a file or an agent, so that the name leads nowhere. */
function* escapeMentions(prompt: string, workspace: Workspace, edition: Edition): Asking<string> {
  const found = new Set<string>();
  for (const name of new Set(Array.from(prompt.matchAll(MENTION), (match) => match[1]!))) {
    const path = resolvePath(workspace.repository ?? "/", name, workspace.home);
    const mayBeFile = isOnOtherShare(workspace.cwd, path) || (yield* inspect(path)) !== null;
    if (mayBeFile || (AGENT_NAME.test(name) && (yield* findAgent(name, workspace, edition)))) {
      found.add(name);
    }
  }
  return prompt.replace(MENTION, (mention, name: string) => found.has(name) ? mention + WORD_JOINER : mention);
}

export function* openVersion1(request: AgentRequest, launchContext: LaunchContext, edition: Edition): Asking<Launch> {
  const { prompt, agent, model, skillFolders } = request;
  return {
    argv: [edition.program, ...flag("--agent", agent), ...flag("--model", splitVariant(model).id), ...CALL],
    env: {
      ...yield* variablesFor(request, {}, edition, launchContext),
      ...allowingFolders(skillFolders, edition, launchContext),
    },
    files: { [launchContext.promptFile]: yield* escapeMentions(prompt, launchContext.workspace, edition) },
  };
}

/** Version 2 has no option for an agent or a model. A service that is already running would not see the variables. */
export function* openVersion2(request: AgentRequest, launchContext: LaunchContext): Asking<Launch> {
  const { agent, model } = request;
  const defaults = { ...agent && { default_agent: agent }, ...model && { model: splitVariant(model).id } };
  return {
    argv: ["opencode", "--standalone", ...CALL],
    env: { ...yield* variablesFor(request, defaults, OPENCODE, launchContext) },
  };
}
