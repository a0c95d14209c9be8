import { Failure, messageOf } from "../../core/base/failure.ts";
import type { Progress } from "../../core/model/plugin_protocol.ts";
import { delay } from "../process/time.ts";

/** What a handler has besides its parameter. */
export interface Turn {
  readonly signal: AbortSignal;
  readonly progress: (progress: Progress) => void;
}

type Parameter<Method> = Method extends (parameter: infer P) => unknown ? P : never;
type Returned<Method> = Method extends (parameter: never) => infer R ? R : never;

export type Handlers<Methods> = {
  readonly [Name in keyof Methods]: (
    parameter: Parameter<Methods[Name]>,
    turn: Turn,
  ) => Returned<Methods[Name]> | Promise<Returned<Methods[Name]>>;
};

export type Caller<Methods> = <Name extends keyof Methods & string>(
  method: Name,
  parameter: Parameter<Methods[Name]>,
  turn?: Partial<Turn>,
) => Promise<Returned<Methods[Name]>>;

type Packet =
  & { readonly id: number }
  & (
    | { readonly type: "call"; readonly method: string; readonly parameter: unknown }
    | { readonly type: "started" }
    | { readonly type: "cancel" }
    | { readonly type: "progress"; readonly progress: Progress }
    | { readonly type: "result"; readonly result: unknown }
    | { readonly type: "failure"; readonly message: string; readonly status: number }
  );

export interface Peer<Theirs> {
  readonly call: Caller<Theirs>;
  readonly receive: (json: string) => void;
  /** Whether a call is waiting for its answer. */
  readonly isBusy: () => boolean;
  /** Settles when those that are waiting now have ended. */
  readonly idle: () => Promise<void>;
  /** Whether a call that was cancelled has yet to end at the other side. */
  readonly hasCancelledCall: () => boolean;
  /** Whether such a call has started there, so that it may be what keeps the other side from answering. */
  readonly isRunningCancelledCall: () => boolean;
  /** Fails every call, those waiting and those to come. */
  readonly close: (failure: Error) => void;
}

/** One end of the protocol: calls in both directions, each with progress and cancellation, as one JSON text a message. */
export function createPeer<Ours, Theirs>(handlers: Handlers<Ours>, sendText: (json: string) => void): Peer<Theirs> {
  const waiting = new Map<
    number,
    Partial<Turn> & { resolve: (result: never) => void; reject: (error: Error) => void }
  >();
  const serving = new Map<number, AbortController>();
  // The calls that the other side has yet to end, by id.
  const started = new Set<number>();
  const cancelled = new Set<number>();
  let [lastId, closed]: [number, Error | null] = [0, null];
  const send = (packet: Packet) => closed || sendText(JSON.stringify(packet));

  async function serve(id: number, method: keyof Ours, parameter: never): Promise<void> {
    const { signal } = serving.set(id, new AbortController()).get(id)!;
    send({ id, type: "started" });
    try {
      const result = await handlers[method](parameter, {
        signal,
        progress: (progress) => send({ id, type: "progress", progress }),
      });
      send({ id, type: "result", result });
    } catch (error) {
      send({ id, type: "failure", message: messageOf(error), status: error instanceof Failure ? error.status : 1 });
    }
    serving.delete(id);
  }

  return {
    call: (method, parameter, turn = {}) =>
      new Promise((resolve, reject) => {
        if (closed) return reject(closed);
        const id = ++lastId;
        waiting.set(id, { ...turn, resolve, reject });
        const cancel = () => {
          if (!waiting.delete(id)) return;
          cancelled.add(id);
          send({ id, type: "cancel" });
          reject(new Failure("it was cancelled"));
        };
        turn.signal?.addEventListener("abort", cancel, { once: true });
        send({ id, type: "call", method, parameter });
      }),
    receive(json) {
      const packet: Packet = JSON.parse(json);
      if (packet.type === "call") return void serve(packet.id, packet.method as keyof Ours, packet.parameter as never);
      if (packet.type === "cancel") return serving.get(packet.id)?.abort();
      if (packet.type === "started") return void started.add(packet.id);
      const call = waiting.get(packet.id);
      if (packet.type === "progress") return call?.progress?.(packet.progress);
      for (const calls of [waiting, started, cancelled]) calls.delete(packet.id);
      if (packet.type === "result") call?.resolve(packet.result as never);
      else call?.reject(new Failure(packet.message, undefined, packet.status));
    },
    isBusy: () => waiting.size > 0,
    hasCancelledCall: () => cancelled.size > 0,
    isRunningCancelledCall: () => [...cancelled].some((id) => started.has(id)),
    async idle() {
      for (const id of [...waiting.keys()]) while (waiting.has(id)) await delay(100);
    },
    close(failure) {
      closed ??= failure;
      for (const { reject } of waiting.values()) reject(failure);
      for (const controller of serving.values()) controller.abort();
      for (const calls of [waiting, started, cancelled]) calls.clear();
    },
  };
}
