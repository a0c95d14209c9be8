/**
 * The whole program of the worker that runs a Code Mode script. It is sent as text, so it may use nothing from outside
 * itself. The worker has no permissions; this also takes away every global that is not the language's own.
 */
export function sandbox(): void {
  type Received = { body: string; paths: string[][] } | { id: number; value?: unknown; error?: string };
  const scope = globalThis as unknown as Record<string, unknown> & Worker;
  const post = scope.postMessage.bind(scope);
  const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
  const waiting = new Map<number, { resolve: (value: unknown) => void; reject: (error: Error) => void }>();
  let [lastId, unknown] = [0, ""];
  let onNoneWaiting = () => {};
  const unhandled = new Map<unknown, unknown>();
  const wait = setTimeout.bind(scope);

  const toolsAt = (paths: string[][], path: string[]): unknown => {
    const below = paths.filter((each) => path.every((key, index) => each[index] === key));
    const keys = [...new Set(below.map((each) => each[path.length]).filter((key) => key !== undefined))];
    const call = (input: unknown = {}) =>
      new Promise((resolve, reject) => {
        waiting.set(++lastId, { resolve, reject });
        post({ id: lastId, path, input: JSON.stringify(input) });
      });
    const target = path.length ? call : {};
    for (const key of keys) {
      Object.defineProperty(target, key, { value: toolsAt(below, [...path, key]), enumerable: true });
    }
    const get = (own: object, key: string | symbol) => {
      if (typeof key === "string" && !(key in own) && key !== "then") unknown = [...path, key].join(".");
      return Reflect.get(own, key);
    };
    return new Proxy(target, { get });
  };

  const seal = (): void => {
    // Deno itself needs `queueMicrotask`, to go on taking messages.
    const language =
      /^(?:globalThis|undefined|NaN|Infinity|Object|Array|String|Number|Boolean|Symbol|BigInt|Math|JSON|Date|RegExp|Promise|Proxy|Reflect|Intl|Iterator|(?:Weak)?(?:Map|Set)|(?:Aggregate|Range|Reference|Syntax|Type|URI)?Error|(?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array|ArrayBuffer|DataView|parse(?:Int|Float)|is(?:NaN|Finite)|(?:en|de)codeURI(?:Component)?|atob|btoa|structuredClone|queueMicrotask|URL(?:SearchParams)?|Text(?:En|De)coder)$/;
    // These would compile text, in which an `import()` could hide.
    for (const sample of [() => {}, async () => {}, function* () {}, async function* () {}]) {
      Object.defineProperty(Object.getPrototypeOf(sample), "constructor", { value: undefined });
    }
    for (const name of Object.getOwnPropertyNames(scope)) if (!language.test(name)) Reflect.deleteProperty(scope, name);
    for (const name of ["addEventListener", "removeEventListener"]) scope[name] = undefined;
  };

  /** Lets the calls that a script did not await finish, and throws if one failed with nothing to catch it. */
  const finishCalls = async (): Promise<void> => {
    do {
      if (waiting.size) await new Promise<void>((resolve) => onNoneWaiting = resolve);
      // What follows a call may start another, and a rejection is reported only after this turn.
      await new Promise((resolve) => wait(resolve));
    } while (waiting.size);
    for (const reason of unhandled.values()) throw reason;
  };

  const run = async (body: string, paths: string[][]): Promise<void> => {
    const show = (value: unknown) =>
      typeof value === "string" || value instanceof Error ? String(value) : JSON.stringify(value) ?? String(value);
    const log = (...values: unknown[]) => post({ log: values.map(show).join(" ") });
    try {
      const script = new AsyncFunction("tools", "console", `{${body}\n}`);
      seal();
      const result = await script(toolsAt(paths, []), { log, info: log, warn: log, error: log, debug: log });
      await finishCalls();
      post({ result: JSON.stringify(result, null, 2) ?? "null" });
    } catch (error) {
      const message = error instanceof TypeError ? error.message : "";
      const [, below] = /of undefined \(reading '(.*)'\)/.exec(message) ?? [];
      const isUnknown = unknown &&
        (/^tools\b.* is not a function/.test(message) || body.includes(`${unknown}.${below}`));
      post({ error: isUnknown ? `unknown tool "${unknown}"` : error instanceof Error ? error.message : show(error) });
    }
  };

  scope.addEventListener("unhandledrejection", (event) => {
    const { promise, reason } = event as PromiseRejectionEvent;
    event.preventDefault();
    unhandled.set(promise, reason);
  });
  scope.addEventListener("rejectionhandled", (event) => unhandled.delete((event as PromiseRejectionEvent).promise));
  scope.addEventListener("message", ({ data }: MessageEvent<Received>) => {
    if ("body" in data) return void run(data.body, data.paths);
    if (data.error === undefined) waiting.get(data.id)!.resolve(data.value);
    else waiting.get(data.id)!.reject(new Error(data.error));
    waiting.delete(data.id);
    if (!waiting.size) onNoneWaiting();
  });
}
