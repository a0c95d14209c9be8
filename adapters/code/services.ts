import type { ParentMethods } from "../../core/code/protocol.ts";
import { extendChain } from "../../core/composition.ts";
import { Failure } from "../../core/failure.ts";
import { textOf } from "../../core/result.ts";
import type { Context } from "../context.ts";
import { resolve } from "../resolve.ts";
import { note } from "../terminal.ts";
import type { Handlers } from "./peer.ts";

const callers = new Map<string, Context>();

/** Runs a command in code under an id, by which what it asks of slash is done as a part of the same call. */
export async function asCaller<T>(context: Context, run: (caller: string) => Promise<T>): Promise<T> {
  const id = crypto.randomUUID();
  callers.set(id, context);
  return await run(id).finally(() => callers.delete(id));
}

/** What users' code may ask of slash. */
export function services({ conversations, showPanel }: Context): Omit<Handlers<ParentMethods>, "timer" | "ping"> {
  return {
    async expand({ name, line, caller }) {
      const context = callers.get(caller);
      if (!context) throw new Failure(`/${name} was called after its caller had ended`);
      const callable = await resolve(name, { ...context, chain: extendChain(context.chain, name, [line]) });
      return textOf(
        await callable({ input: { typed: line, words: [] }, piped: null, agent: context.agent, model: context.model }),
      );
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
