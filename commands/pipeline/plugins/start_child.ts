import { ChildProcess } from "../../../adapters/plugins/child_process.ts";
import type { PluginEnvironment } from "../../../core/model/code/plugin_protocol.ts";
import { stateFolder } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";
import { servicesFor } from "./services.ts";

function pluginEnvironmentOf(context: Context): PluginEnvironment {
  const { workspace, agent, model, showPanel } = context;
  return {
    cwd: workspace.cwd,
    project: workspace.repository ?? workspace.cwd,
    home: workspace.home,
    stateFolder: stateFolder(workspace),
    agent: agent ?? null,
    model: model ?? null,
    hasConversation: context.conversations !== undefined,
    hasPanels: showPanel !== undefined,
    drawsPanels: context.drawsPanels ?? false,
    watchesData: context.watchesData ?? false,
  };
}

/** Tells the code which agent and model a chat is using. Messages arrive in order, so a later call need not wait. */
export function sendLiveRouting(child: ChildProcess, { liveRouting }: Context): void {
  if (liveRouting) child.callBriefly("setLiveRouting", liveRouting());
}

/** Starts a process for users' code, and tells that process about the call. */
export function startChild(context: Context): ChildProcess {
  const child = new ChildProcess(context.workspace.cwd, servicesFor(context));
  // If the process fails to start, the next call to it reports that.
  child.peer.call("start", pluginEnvironmentOf(context)).catch(() => {});
  sendLiveRouting(child, context);
  return child;
}
