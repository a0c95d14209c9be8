import type { Services } from "../../../adapters/plugins/child_process.ts";
import { colourLevel, columns, note } from "../../../adapters/terminal/output.ts";
import { Failure } from "../../../core/base/failure.ts";
import type { ModServices } from "./mod_services.ts";

/** Calls another command for a mod, with the rest of a typed line, and returns its text. */
export type CallOther = (name: string, typed: string) => Promise<string>;

/** How each code command that is running calls other commands, by caller id. */
const callers = new Map<string, CallOther>();

/**
 * Gives a code command an id for as long as it runs. The command sends the id back when it calls another command, so
 * that the other one runs as a part of the same call.
 */
export async function withCallerId<T>(callOther: CallOther, run: (caller: string) => Promise<T>): Promise<T> {
  const id = crypto.randomUUID();
  callers.set(id, callOther);
  return await run(id).finally(() => callers.delete(id));
}

/** The handlers of the requests that users' code makes of slash. */
export function servicesFor({ conversations, showPanel }: ModServices): Services {
  return {
    async expand({ name, line, caller }) {
      const callOther = callers.get(caller);
      if (!callOther) throw new Failure(`/${name} was called after its caller had ended`);
      return await callOther(name, line);
    },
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
