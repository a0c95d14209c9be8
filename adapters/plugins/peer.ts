import { EXIT, Failure, messageOf } from "../../core/base/failure.ts";
import type { Progress } from "../../core/model/plugin_protocol.ts";
import { delay } from "../process/time.ts";

/** The cancellation signal and the progress callback that go with one call. */
export interface CallControls {
  readonly signal: AbortSignal;
  readonly progress: (progress: Progress) => void;
}

type ParameterOf<Method> = Method extends (parameter: infer Parameter) => unknown ? Parameter : never;
type ResultOf<Method> = Method extends (parameter: never) => infer Result ? Result : never;

/** The functions that serve a set of methods, such as `ChildMethods`. */
export type Handlers<Methods> = {
  readonly [Name in keyof Methods]: (
    parameter: ParameterOf<Methods[Name]>,
    turn: CallControls,
  ) => ResultOf<Methods[Name]> | Promise<ResultOf<Methods[Name]>>;
};

/** A function that calls one of the other side's methods. */
export type Caller<Methods> = <Name extends keyof Methods & string>(
  method: Name,
  parameter: ParameterOf<Methods[Name]>,
  turn?: Partial<CallControls>,
) => Promise<ResultOf<Methods[Name]>>;

/** A message about the call with this id. Each side numbers the calls that it makes. */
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

interface PendingCall {
  readonly resolve: (result: never) => void;
  readonly reject: (error: Error) => void;
  readonly progress?: CallControls["progress"];
}

const IDLE_POLL_MS = 100;

/**
 * One end of the connection between slash and its child process. It serves the methods in `Ours` and calls those in
 * `Theirs`. Each call can report progress and be cancelled, and each message is one JSON text.
 */
export class Peer<Ours, Theirs> {
  readonly #handlers: Handlers<Ours>;
  readonly #sendText: (json: string) => void;

  /** Our calls that are waiting for an answer. */
  readonly #pending = new Map<number, PendingCall>();
  /** Our calls that the other side has started and not yet ended. */
  readonly #started = new Set<number>();
  /** Our calls that we have cancelled, and that the other side has not yet ended. */
  readonly #cancelled = new Set<number>();
  /** The other side's calls that our handlers are serving. */
  readonly #serving = new Map<number, AbortController>();
  #lastId = 0;
  #closedBy: Error | null = null;

  constructor(handlers: Handlers<Ours>, sendText: (json: string) => void) {
    this.#handlers = handlers;
    this.#sendText = sendText;
  }

  /** Calls a method of the other side. It is bound, so that it can be passed around. */
  readonly call: Caller<Theirs> = (method, parameter, { signal, progress } = {}) => {
    if (this.#closedBy) return Promise.reject(this.#closedBy);
    this.#lastId++;
    const id = this.#lastId;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject, progress });
      signal?.addEventListener("abort", () => this.#cancel(id), { once: true });
      this.#send({ id, type: "call", method, parameter });
    });
  };

  /** Handles one message from the other side. It is bound, so that it can be passed around. */
  readonly receive = (json: string): void => {
    const packet: Packet = JSON.parse(json);
    switch (packet.type) {
      case "call":
        this.#serve(packet.id, packet.method as keyof Ours, packet.parameter as never);
        break;
      case "cancel":
        this.#serving.get(packet.id)?.abort();
        break;
      case "started":
        this.#started.add(packet.id);
        break;
      case "progress":
        this.#pending.get(packet.id)?.progress?.(packet.progress);
        break;
      case "result":
        this.#finish(packet.id)?.resolve(packet.result as never);
        break;
      case "failure":
        this.#finish(packet.id)?.reject(new Failure(packet.message, undefined, packet.status));
        break;
    }
  };

  /** Whether any call is waiting for its answer. */
  isBusy(): boolean {
    return this.#pending.size > 0;
  }

  /** Waits until the calls that are pending now have ended. It does not wait for later ones. */
  async idle(): Promise<void> {
    for (const id of [...this.#pending.keys()]) {
      while (this.#pending.has(id)) await delay(IDLE_POLL_MS);
    }
  }

  /** Whether a call that was cancelled has yet to end at the other side. */
  hasCancelledCall(): boolean {
    return this.#cancelled.size > 0;
  }

  /** Whether such a call has started there, so that it may be what keeps the other side from answering. */
  isRunningCancelledCall(): boolean {
    return [...this.#cancelled].some((id) => this.#started.has(id));
  }

  /** Fails the pending calls and all later ones, and cancels the calls that are being served. */
  close(failure: Error): void {
    this.#closedBy ??= failure;
    for (const { reject } of this.#pending.values()) reject(failure);
    for (const controller of this.#serving.values()) controller.abort();
    this.#pending.clear();
    this.#started.clear();
    this.#cancelled.clear();
  }

  #send(packet: Packet): void {
    if (!this.#closedBy) this.#sendText(JSON.stringify(packet));
  }

  #cancel(id: number): void {
    const call = this.#pending.get(id);
    if (!call) return;
    this.#pending.delete(id);
    this.#cancelled.add(id);
    this.#send({ id, type: "cancel" });
    call.reject(new Failure("it was cancelled"));
  }

  /** Forgets a call that the other side has ended. Returns it if anyone is still waiting for its answer. */
  #finish(id: number): PendingCall | undefined {
    const call = this.#pending.get(id);
    this.#pending.delete(id);
    this.#started.delete(id);
    this.#cancelled.delete(id);
    return call;
  }

  async #serve(id: number, method: keyof Ours, parameter: never): Promise<void> {
    const controller = new AbortController();
    this.#serving.set(id, controller);
    this.#send({ id, type: "started" });
    try {
      const result = await this.#handlers[method](parameter, {
        signal: controller.signal,
        progress: (progress) => this.#send({ id, type: "progress", progress }),
      });
      this.#send({ id, type: "result", result });
    } catch (error) {
      const status = error instanceof Failure ? error.status : EXIT.failed;
      this.#send({ id, type: "failure", message: messageOf(error), status });
    }
    this.#serving.delete(id);
  }
}

/** Creates one end of a connection. `sendText` delivers a message to the other end's `receive`. */
export function createPeer<Ours, Theirs>(
  handlers: Handlers<Ours>,
  sendText: (json: string) => void,
): Peer<Ours, Theirs> {
  return new Peer(handlers, sendText);
}
