import { answer } from "../../../adapters/answer.ts";
import type { Services } from "../../../adapters/plugins/child_process.ts";
import { colourLevel, columns, note } from "../../../adapters/terminal/output.ts";
import { Failure } from "../../../core/base/failure.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import type { Result } from "../../../core/model/result.ts";
import { readAttachment } from "../../../core/expand/references/read_attachment.ts";
import { listCommandFiles, listSkills } from "../../../core/plugins/host_lists.ts";
import type { Context } from "../context.ts";

/** Calls another command for a plugin, with the rest of a typed line. */
export type CallOther = (name: string, typed: string) => Promise<Result>;

interface RunningCommand {
  readonly callOther: CallOther;
  readonly context: Context;
}

/** The code commands that are running, by caller id. */
const callers = new Map<string, RunningCommand>();

/**
 * Gives a code command an id for as long as it runs. The command sends the id back when it calls another command or
 * attaches a file, so that this is done as a part of the same call.
 */
export async function withCallerId<T>(command: RunningCommand, run: (caller: string) => Promise<T>): Promise<T> {
  const id = crypto.randomUUID();
  callers.set(id, command);
  return await run(id).finally(() => callers.delete(id));
}

function runningCommand(caller: string, wanted: string): RunningCommand {
  const command = callers.get(caller);
  if (!command) throw new Failure(`${wanted} after its caller had ended`);
  return command;
}

const hostWithId = (id: string) => HOSTS.find((host) => host.id === id)!;

/** The handlers of the requests that users' code makes of slash. */
export function servicesFor(context: Context): Services {
  const { conversations, showPanel, workspace } = context;
  return {
    expand: ({ name, line, caller }) => runningCommand(caller, `/${name} was called`).callOther(name, line),
    async attachment(request) {
      const { context: callersContext } = runningCommand(request.caller, `${request.path} was attached`);
      return await answer(readAttachment(request, callersContext.workspace), callersContext);
    },
    commandFiles: (id) => answer(listCommandFiles(hostWithId(id), workspace), context),
    skills: (id) => answer(listSkills(hostWithId(id), HOSTS, workspace), context),
    agents: (id) => answer(hostWithId(id).code!.agents!(workspace), context),
    history: (id) => conversations?.history(id) ?? [],
    fork: (id) => conversations?.fork(id) ?? crypto.randomUUID(),
    async send({ conversation, text }, { progress, signal }) {
      if (!conversations) {
        throw new Failure("sending a message needs a model: call slash with --to TARGET, or in `slash chat`");
      }
      await conversations.send(conversation, text, (part) => progress({ kind: "text", text: part }), signal);
    },
    async setModel({ conversation, ...choice }) {
      if (conversations) await conversations.setModel(conversation, choice);
      else note("updateLlmConfig has no effect without an agent: call slash with --to TARGET, or in `slash chat`");
    },
    screen: () => ({ columns: columns(), colourLevel: colourLevel() }),
    panel: (panel) => showPanel?.(panel),
    note: (text) => note(text),
  };
}
