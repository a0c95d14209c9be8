import { flag, splitVariant } from "../../agents/program_arguments.ts";
import { below } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted } from "../../base/questions.ts";
import { WORD_JOINER } from "../../base/text.ts";
import type { AgentRequest, Launch, LaunchContext } from "../../model/target.ts";
import { projectScope, type Workspace } from "../../workspace/workspace.ts";
import { piHome } from "./reader.ts";

/** The file that pi adds to its system prompt by itself: a trusted project's, or else the user's. */
function* usualAddition(workspace: Workspace): Asking<string | null> {
  const isProjectTrusted = yield* isTrusted(projectScope(workspace, workspace.cwd).owner);
  const folders = [...isProjectTrusted ? [below(workspace.cwd, ".pi")] : [], piHome(workspace).path];
  for (const path of folders.map((folder) => below(folder, "APPEND_SYSTEM.md"))) {
    if (yield* inspect(path)) return path;
  }
  return null;
}

function* optionsFor(request: AgentRequest, { systemFile, workspace }: LaunchContext): Asking<string[]> {
  // The option takes the place of the usual addition. It reads the file if its value names one, so no text is given.
  const additions = request.system ? [yield* usualAddition(workspace), systemFile] : [];
  const { id, variant = request.variant } = splitVariant(request.model);
  return [
    ...flag("--model", id),
    ...flag("--thinking", variant),
    ...additions.flatMap((path) => flag("--append-system-prompt", path)),
  ];
}

/** An extension that sends the first message, which pi then does not expand. A reload or a new session sends none. */
function firstMessageExtension(prompt: string): string {
  return `export default (pi) => pi.on("session_start", ({ reason }) => {
  if (reason === "startup") pi.sendUserMessage(${JSON.stringify(prompt)});
});
`;
}

export function* headless(request: AgentRequest, launchContext: LaunchContext): Asking<Launch> {
  return {
    argv: ["pi", "--print", ...yield* optionsFor(request, launchContext)],
    // pi trims piped text, and then runs the command that it starts with.
    input: /^\s*\//.test(request.prompt) ? WORD_JOINER + request.prompt : request.prompt,
  };
}

export function* interactive(request: AgentRequest, launchContext: LaunchContext): Asking<Launch> {
  const extension = `${launchContext.promptFile}.mjs`;
  return {
    argv: ["pi", "--extension", extension, ...yield* optionsFor(request, launchContext)],
    files: { [extension]: firstMessageExtension(request.prompt) },
  };
}
