// Keeps one session of loaded code for each workspace.
import { warn } from "../../../adapters/terminal/reporter.ts";
import type { CodeFile } from "../../../core/model/plugin_protocol.ts";
import type { Workspace } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";
import { CodeSession, type LoadedCode } from "./code_session.ts";

const sessions = new WeakMap<Workspace, CodeSession>();

/** Forgets a workspace's session, so that the next use loads everything afresh, and returns it to be stopped. */
function detachSession(workspace: Workspace): CodeSession | undefined {
  const session = sessions.get(workspace);
  sessions.delete(workspace);
  return session;
}

/** Loads those of `files` that are not loaded yet. A file that fails is left out with a warning. */
export async function loadCode(files: readonly CodeFile[], context: Context): Promise<LoadedCode> {
  const session = sessions.get(context.workspace) ?? new CodeSession();
  sessions.set(context.workspace, session);
  const loaded = await session.load(files, context);
  if (context.liveRouting) loaded.child.setLiveRouting(context.liveRouting());
  for (const message of loaded.warnings) warn(context, message);
  return loaded;
}

/** Has the loaded mods render their panels again. It loads nothing. */
export async function refreshPanels(context: Context): Promise<void> {
  await sessions.get(context.workspace)?.refreshPanels(context);
}

/** Runs the disposers and ends the child process, so that the next use loads everything afresh. */
export async function unloadCode({ workspace }: Context): Promise<void> {
  await detachSession(workspace)?.stop();
}

/** Does the same as `unloadCode` in the background, after the calls that are under way have finished. */
export function retireCode({ workspace }: Context): void {
  detachSession(workspace)?.stopWhenIdle();
}

/** The session that holds a workspace's loaded code, if there is any. */
export function currentSession({ workspace }: Context): CodeSession | undefined {
  return sessions.get(workspace);
}
