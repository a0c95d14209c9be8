// The interfaces of Gemini CLI and its forks take a first message only among their arguments, where other users could
// read it. So the command line only names the prompt's file, and Node first loads a script that puts the text in its
// place, inside the process.
import { inheritedVariable } from "../../agents/program_arguments.ts";
import type { Launch, LaunchContext } from "../../model/target.ts";

const OPTION = "--prompt-interactive=";

/**
 * The agent starts itself again with the same arguments, so the script acts only in the last process, which has the
 * variable `relaunchMark`. It then puts the user's NODE_OPTIONS back, for the programs that the agent runs.
 */
function scriptFor(placeholder: string, prompt: string, relaunchMark: string, nodeOptions: string): string {
  return `const index = process.argv.indexOf(${JSON.stringify(placeholder)});
if (index >= 0 && process.env.${relaunchMark}) {
  process.argv[index] = ${JSON.stringify(OPTION + prompt)};
  process.env.NODE_OPTIONS = ${JSON.stringify(nodeOptions)};
}
`;
}

/** Adds a first message to a launch. The caller has escaped whatever the agent would expand in `prompt`. */
export function withFirstMessage(
  launch: Launch,
  prompt: string,
  relaunchMark: string,
  launchContext: LaunchContext,
): Launch {
  const { promptFile } = launchContext;
  // A build that ignores NODE_OPTIONS sends these words, which still lead the agent to the prompt.
  const placeholder = `${OPTION}Do as the file ${promptFile} says.`;
  const script = `${promptFile}.cjs`;
  const nodeOptions = inheritedVariable("NODE_OPTIONS", launchContext) ?? "";
  return {
    argv: [...launch.argv, placeholder],
    env: { ...launch.env, NODE_OPTIONS: `${nodeOptions} --require ${JSON.stringify(script)}`.trim() },
    files: { [script]: scriptFor(placeholder, prompt, relaunchMark, nodeOptions) },
  };
}
