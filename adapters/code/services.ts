import type { ParentMethods } from "../../core/code/protocol.ts";
import { Failure } from "../../core/failure.ts";
import { extendChain } from "../../core/composition.ts";
import { textOf } from "../../core/result.ts";
import type { Context } from "../context.ts";
import { resolve } from "../resolve.ts";
import { note } from "../terminal.ts";
import type { Handlers } from "./peer.ts";

/** What users' code may ask of slash. */
export function services(context: Context): Omit<Handlers<ParentMethods>, "timer"> {
  const { conversations, showPanel, agent, model } = context;
  let { chain } = context;
  return {
    async expand({ name, line }) {
      const before = chain;
      chain = extendChain(chain, name, [line]);
      try {
        const callable = await resolve(name, { ...context, chain });
        return textOf(await callable({ input: { typed: line, words: [] }, piped: null, agent, model }));
      } finally {
        chain = before;
      }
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
