import { forgetFiles } from "../../../adapters/answer.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import type { CodeFile } from "../../../core/model/code/plugin_protocol.ts";
import type { Workspace } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";
import { CodeSession, type LoadedCode } from "./code_session.ts";
import { sendLiveRouting } from "./start_child.ts";

/** Each workspace has one session. */
const sessions = new WeakMap<Workspace, CodeSession>();

function sessionFor({ workspace }: Context): CodeSession {
  const session = sessions.get(workspace) ?? new CodeSession();
  sessions.set(workspace, session);
  return session;
}

/** Has the process start while slash does other work. None of the files runs until `loadCode` asks for it. */
export function prepareCode(files: readonly CodeFile[], context: Context): Promise<void> {
  return sessionFor(context).prepare(files, context);
}

/** Loads those of `files` that are not loaded yet. A file that fails is left out with a warning. */
export async function loadCode(files: readonly CodeFile[], context: Context): Promise<LoadedCode> {
  const loaded = await sessionFor(context).load(files, context);
  // A plugin may write files as it loads, such as the skills that it adds.
  forgetFiles(context);
  sendLiveRouting(loaded.child, context);
  for (const message of loaded.warnings) warn(context, message);
  return loaded;
}

/** Runs the disposers and ends the child process, so that the next use loads everything afresh. */
export async function unloadCode({ workspace }: Context): Promise<void> {
  const session = sessions.get(workspace);
  sessions.delete(workspace);
  await session?.stop();
}

/** Does the same as `unloadCode` in the background, after the calls that are under way have finished. */
export function retireCode({ workspace }: Context): void {
  sessions.get(workspace)?.stopWhenIdle();
  sessions.delete(workspace);
}

/** The session that holds a workspace's loaded code, if there is any. */
export function currentSession({ workspace }: Context): CodeSession | undefined {
  return sessions.get(workspace);
}
