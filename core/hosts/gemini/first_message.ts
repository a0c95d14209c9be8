// Gemini CLI's interface takes a first message only among its arguments, where other users could read it. So the command
// line only names the prompt's file, and Node first loads a script that puts the text in its place, inside the process.
import { WORD_JOINER } from "../../base/text.ts";
import type { Launch, LaunchContext } from "../../model/target.ts";

const OPTION = "--prompt-interactive=";

/** A word that Gemini CLI would look up. It attaches any file whose name merely contains the word, so all are escaped. */
const MENTION = /(?<!\\)@(?=[^ \t\n\r,;!?()[\]{}'`])/g;

function asPlainText(prompt: string): string {
  const escaped = prompt.replace(MENTION, "\\@");
  return /^\s*\//.test(escaped) ? WORD_JOINER + escaped : escaped;
}

/**
 * Gemini CLI starts itself again with the same arguments, so the script acts only in that second process. It then puts
 * the user's NODE_OPTIONS back, for the programs that the agent runs.
 */
function scriptFor(placeholder: string, prompt: string, nodeOptions: string): string {
  return `const index = process.argv.indexOf(${JSON.stringify(placeholder)});
if (index >= 0 && process.env.GEMINI_CLI_NO_RELAUNCH) {
  process.argv[index] = ${JSON.stringify(OPTION + prompt)};
  process.env.NODE_OPTIONS = ${JSON.stringify(nodeOptions)};
}
`;
}

/** Adds a first message to a launch of Gemini CLI. */
export function withFirstMessage(launch: Launch, prompt: string, launchContext: LaunchContext): Launch {
  const { promptFile, workspace, isDryRun } = launchContext;
  // A build that ignores NODE_OPTIONS sends these words, which still lead the agent to the prompt.
  const placeholder = `${OPTION}Do as the file ${promptFile} says.`;
  const script = `${promptFile}.cjs`;
  const nodeOptions = isDryRun ? "" : workspace.env("NODE_OPTIONS") ?? "";
  return {
    argv: [...launch.argv, placeholder],
    env: { ...launch.env, NODE_OPTIONS: `${nodeOptions} --require ${JSON.stringify(script)}`.trim() },
    files: { [script]: scriptFor(placeholder, asPlainText(prompt), nodeOptions) },
  };
}
