import type { Handlers } from "../../../adapters/plugins/peer.ts";
import { note } from "../../../adapters/terminal/output.ts";
import { Failure } from "../../../core/base/failure.ts";
import type { ParentMethods } from "../../../core/model/plugin_protocol.ts";
import type { ModHooks } from "./mod_hooks.ts";

/** Calls another command for a mod, with the rest of a typed line, and gives its text. */
export type CallOther = (name: string, typed: string) => Promise<string>;

const callers = new Map<string, CallOther>();

/** Runs a command in code under an id, by which what it asks of slash is done as a part of the same call. */
export async function asCaller<T>(callOther: CallOther, run: (caller: string) => Promise<T>): Promise<T> {
  const id = crypto.randomUUID();
  callers.set(id, callOther);
  return await run(id).finally(() => callers.delete(id));
}

/** What users' code may ask of slash. */
export function services({ conversations, showPanel }: ModHooks): Omit<Handlers<ParentMethods>, "timer" | "ping"> {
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
      await conversations.send(conversation, text, (text) => progress({ kind: "text", text }), signal);
      return null;
    },
    panel: (panel) => (showPanel?.(panel), null),
    note: (text) => (note(text), null),
  };
}
