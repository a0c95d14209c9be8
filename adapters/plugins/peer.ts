import { EXIT, Failure, messageOf } from "../../core/base/failure.ts";
import type { Progress } from "../../core/model/code/plugin_protocol.ts";
import { delay } from "../process/time.ts";

/** The cancellation signal and the progress callback that go with one call. */
export interface CallControls {
  readonly signal: AbortSignal;
  readonly progress: (progress: Progress) => void;
}

export type ParameterOf<Method> = Method extends (parameter: infer Parameter) => unknown ? Parameter : never;
export type ResultOf<Method> = Method extends (parameter: never) => infer Result ? Result : never;

/** The functions that serve a set of methods, such as `ChildMethods`. */
export type Handlers<Methods> = {
  readonly [Name in keyof Methods]: (
    parameter: ParameterOf<Methods[Name]>,
    controls: CallControls,
  ) => ResultOf<Methods[Name]> | Promise<ResultOf<Methods[Name]>>;
};

/** A function that calls one of the other side's methods. */
export type Caller<Methods> = <Name extends keyof Methods & string>(
  method: Name,
  parameter: ParameterOf<Methods[Name]>,
  controls?: Partial<CallControls>,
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

/** One of our calls that the other side has not yet ended. */
interface OpenCall {
  readonly resolve: (result: never) => void;
  readonly reject: (error: Error) => void;
  readonly progress?: CallControls["progress"];
  hasStarted?: boolean;
  isCancelled?: boolean;
}

const IDLE_POLL_MS = 100;

/**
 * One end of the connection between slash and its child process. A peer serves the methods in `Ours` and calls
 * those in `Theirs`. Each call can report progress and be cancelled, and each message is one JSON text.
 */
export class Peer<Ours, Theirs> {
  readonly #calls = new Map<number, OpenCall>();
  /** The other side's calls that our handlers are serving. */
  readonly #serving = new Map<number, AbortController>();
  #lastId = 0;
  #closedBy: Error | null = null;

  /** `sendText` delivers a message to the other end's `receive`. */
  constructor(private readonly handlers: Handlers<Ours>, private readonly sendText: (json: string) => void) {}

  /** Calls a method of the other side. The function is bound, and so can be passed around. */
  readonly call: Caller<Theirs> = (method, parameter, { signal, progress } = {}) => {
    if (this.#closedBy) return Promise.reject(this.#closedBy);
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#calls.set(id, { resolve, reject, progress });
      signal?.addEventListener("abort", () => this.#cancel(id), { once: true });
      this.#send({ id, type: "call", method, parameter });
    });
  };

  /** Handles one message from the other side. The function is bound, and so can be passed around. */
  readonly receive = (json: string): void => {
    const packet: Packet = JSON.parse(json);
    const call = this.#calls.get(packet.id);
    switch (packet.type) {
      case "call":
        this.#serve(packet.id, packet.method as keyof Ours, packet.parameter as never);
        break;
      case "cancel":
        this.#serving.get(packet.id)?.abort();
        break;
      case "started":
        if (call) call.hasStarted = true;
        break;
      case "progress":
        if (!call?.isCancelled) call?.progress?.(packet.progress);
        break;
      case "result":
        this.#calls.delete(packet.id);
        call?.resolve(packet.result as never);
        break;
      case "failure":
        this.#calls.delete(packet.id);
        call?.reject(new Failure(packet.message, undefined, packet.status));
        break;
    }
  };

  /** Whether any call is waiting for its answer. */
  isBusy(): boolean {
    return [...this.#calls.values()].some(({ isCancelled }) => !isCancelled);
  }

  /** Waits until the calls that are pending now have ended or been cancelled. Later calls are not waited for. */
  async idle(): Promise<void> {
    for (const [id, call] of [...this.#calls]) {
      while (this.#calls.has(id) && !call.isCancelled) await delay(IDLE_POLL_MS);
    }
  }

  /** Whether a call that was cancelled has yet to end at the other side. */
  hasCancelledCall(): boolean {
    return [...this.#calls.values()].some(({ isCancelled }) => isCancelled);
  }

  /** Whether such a call has started there, and so may be what keeps the other side from answering. */
  isRunningCancelledCall(): boolean {
    return [...this.#calls.values()].some(({ isCancelled, hasStarted }) => isCancelled && hasStarted);
  }

  /** Fails the pending calls and all later ones, and cancels the calls that are being served. */
  close(failure: Error): void {
    this.#closedBy ??= failure;
    for (const { reject } of this.#calls.values()) reject(failure);
    for (const controller of this.#serving.values()) controller.abort();
    this.#calls.clear();
  }

  #send(packet: Packet): void {
    if (!this.#closedBy) this.sendText(JSON.stringify(packet));
  }

  #cancel(id: number): void {
    const call = this.#calls.get(id);
    if (!call) return;
    call.isCancelled = true;
    this.#send({ id, type: "cancel" });
    call.reject(new Failure("it was cancelled"));
  }

  async #serve(id: number, method: keyof Ours, parameter: never): Promise<void> {
    const controller = new AbortController();
    this.#serving.set(id, controller);
    this.#send({ id, type: "started" });
    try {
      const result = await this.handlers[method](parameter, {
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
