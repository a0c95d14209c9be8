// The program of the worker that runs a Code Mode script. Its functions are sent to the worker as text, so none of them
// may use anything else in this file, types aside. A function gets the others that it needs as arguments, which still
// works after the bundler has renamed them.

/** A script's call of a tool. The input is JSON. */
export interface ToolRequest {
  readonly id: number;
  readonly path: readonly string[];
  readonly input: string;
}

/** The answer to a `ToolRequest`: the tool's value, or the message of its error. */
export interface ToolReply {
  readonly id: number;
  readonly value?: unknown;
  readonly error?: string;
}

/** A call of a tool, a line that the script logged, its result as JSON, or the reason why it failed. */
export type MessageFromWorker = ToolRequest | { log: string } | { result: string } | { error: string };

/** The keys that lead to a tool in a script's `tools`. */
export interface ToolPath {
  readonly keys: readonly string[];
  readonly isListed: boolean;
}

interface ScriptRequest {
  readonly body: string;
  readonly paths: ToolPath[];
}

interface ToolCalls {
  start(path: string[], input: unknown): Promise<unknown>;
  settle(reply: ToolReply): void;
  /** Waits until no call is left, including those that the script did not await. */
  finish(): Promise<void>;
}

/** Makes a replacer for `JSON.stringify` that writes values as OpenCode does. `onPromise` gives what stands for one. */
function jsonReplacer(onPromise: (promise: Promise<unknown>) => unknown): (key: string, value: unknown) => unknown {
  return (_key, given) => {
    const value = given instanceof Promise ? onPromise(given) : given;
    if (value instanceof Set) return [...value];
    if (value instanceof Error) return { ...{ name: value.name, message: value.message }, ...value };
    if (value instanceof URLSearchParams) return String(value);
    if (ArrayBuffer.isView(value)) throw new TypeError("bytes cannot leave a script: turn them into text");
    return value;
  };
}

/** A script's result as JSON. A promise anywhere in the result is awaited. */
async function resultAsJson(result: unknown, makeReplacer: typeof jsonReplacer): Promise<string> {
  const values = new Map<Promise<unknown>, unknown>();
  while (true) {
    const pending: Promise<unknown>[] = [];
    const replacer = makeReplacer((promise) => values.has(promise) ? values.get(promise) : void pending.push(promise));
    const json = JSON.stringify(result, replacer, 2) ?? "null";
    if (!pending.length) return json;
    for (const promise of pending) values.set(promise, await promise);
  }
}

function createToolCalls(post: (message: MessageFromWorker) => void, makeReplacer: typeof jsonReplacer): ToolCalls {
  const replacer = makeReplacer(() => {
    throw new TypeError("a tool's input has a promise in it: await that first");
  });
  const pending = new Map<number, { resolve: (value: unknown) => void; reject: (error: Error) => void }>();
  // The global is about to be removed. `setTimeout` would have the worker load several of Node's modules.
  const startTimer = AbortSignal.timeout.bind(AbortSignal);
  let lastId = 0;
  let nonePending: PromiseWithResolvers<void> | undefined;

  return {
    start(path, input) {
      const id = ++lastId;
      return new Promise((resolve, reject) => {
        // This throws for input that JSON cannot hold. Such a call gets no reply, so it must not count as pending.
        post({ id, path, input: JSON.stringify(input, replacer) });
        pending.set(id, { resolve, reject });
      });
    },
    settle({ id, value, error }) {
      const call = pending.get(id)!;
      if (error === undefined) call.resolve(value);
      else call.reject(new Error(error));
      pending.delete(id);
      if (pending.size === 0) nonePending?.resolve();
    },
    async finish() {
      do {
        nonePending = Promise.withResolvers();
        if (pending.size > 0) await nonePending.promise;
        // The code after a call may start another, and a rejection is reported only in the event loop's next turn.
        await new Promise((resolve) => startTimer(0).addEventListener("abort", resolve));
      } while (pending.size > 0);
    },
  };
}

/** Starts to collect the rejections that nothing handles. The returned function throws the first of them. */
function watchRejections(): () => void {
  const unhandled = new Map<Promise<unknown>, unknown>();
  globalThis.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    unhandled.set(event.promise, event.reason);
  });
  globalThis.addEventListener("rejectionhandled", (event) => unhandled.delete(event.promise));
  return () => {
    const [reason] = unhandled.values();
    if (unhandled.size > 0) throw reason;
  };
}

/** Builds the script's `tools`. `onUnknown` is told the dotted name of each property that is read but not there. */
function createTools(paths: ToolPath[], calls: ToolCalls, onUnknown: (name: string) => void): object {
  function nodeAt(path: string[], pathsBelow: ToolPath[]): object {
    const node = path.length > 0 ? (input: unknown = {}) => calls.start(path, input) : {};
    for (const key of new Set(pathsBelow.map(({ keys }) => keys[path.length]))) {
      if (key === undefined) continue;
      const below = pathsBelow.filter(({ keys }) => keys[path.length] === key);
      const enumerable = below.some(({ isListed }) => isListed);
      Object.defineProperty(node, key, { value: nodeAt([...path, key], below), enumerable });
    }
    return new Proxy(node, {
      get(target, key) {
        if (typeof key === "string" && !(key in target) && key !== "then") onUnknown([...path, key].join("."));
        return Reflect.get(target, key);
      },
    });
  }
  return nodeAt([], paths);
}

/** The worker has no permissions. On top of that, this takes away the globals that are not the language's own. */
function removeGlobals(): void {
  const keptNames = [
    "globalThis|undefined|NaN|Infinity",
    "Object|Array|String|Number|Boolean|Symbol|BigInt|Math|JSON|Date|RegExp|Promise|Proxy|Reflect|Intl|Iterator",
    "(Weak)?(Map|Set)",
    "(Aggregate|Range|Reference|Syntax|Type|URI)?Error",
    "(Big)?(Int|Uint|Float)\\d+(Clamped)?Array|ArrayBuffer|DataView",
    "parseInt|parseFloat|isNaN|isFinite|(en|de)codeURI(Component)?",
    "atob|btoa|structuredClone|URL|URLSearchParams|TextEncoder|TextDecoder",
    // Deno itself needs these, to go on taking messages and to end a timer.
    "queueMicrotask|DOMException",
  ];
  const kept = new RegExp(`^(${keptNames.join("|")})$`);

  // The constructor of each kind of function compiles text, in which an `import()` could hide.
  for (const sample of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    Object.defineProperty(Object.getPrototypeOf(sample), "constructor", { value: undefined });
  }
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!kept.test(name)) Reflect.deleteProperty(globalThis, name);
  }
  // These two are inherited, so they can only be hidden.
  Object.assign(globalThis, { addEventListener: undefined, removeEventListener: undefined });
}

/** Whether an error came from using `name`, a tool or a namespace that does not exist. */
function isUnknownToolError(error: unknown, name: string, body: string): boolean {
  if (!name) return false;
  const message = error instanceof TypeError ? error.message : "";
  if (/^tools\b.* is not a function/.test(message)) return true;
  const member = /of undefined \(reading '(.*)'\)/.exec(message)?.[1];
  return body.includes(`${name}.${member}`);
}

/** Formats a value for the script's `console`. */
function formatValue(value: unknown): string {
  if (typeof value === "string" || value instanceof Error) return String(value);
  if (value instanceof Set || value instanceof Map) return JSON.stringify([...value]);
  return JSON.stringify(value) ?? String(value);
}

const HELPERS = {
  jsonReplacer,
  resultAsJson,
  createToolCalls,
  watchRejections,
  createTools,
  removeGlobals,
  isUnknownToolError,
  formatValue,
};

function workerMain(helpers: typeof HELPERS): void {
  const scope = globalThis as unknown as Worker;
  const post: (message: MessageFromWorker) => void = scope.postMessage.bind(scope);
  const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
  const calls = helpers.createToolCalls(post, helpers.jsonReplacer);
  const throwIfUnhandled = helpers.watchRejections();
  const log = (...values: unknown[]) => post({ log: values.map(helpers.formatValue).join(" ") });
  const scriptConsole = { log, info: log, warn: log, error: log, debug: log, dir: log, table: log };
  const scriptCrypto = {
    randomUUID: crypto.randomUUID.bind(crypto),
    getRandomValues: crypto.getRandomValues.bind(crypto),
  };
  let lastUnknownName = "";

  async function run({ body, paths }: ScriptRequest): Promise<void> {
    try {
      const script = new AsyncFunction("tools", "console", "crypto", `{${body}\n}`);
      helpers.removeGlobals();
      const tools = helpers.createTools(paths, calls, (name) => {
        lastUnknownName = name;
      });
      const result = await script(tools, scriptConsole, scriptCrypto);
      const json = await helpers.resultAsJson(result, helpers.jsonReplacer);
      await calls.finish();
      throwIfUnhandled();
      post({ result: json });
    } catch (error) {
      post({ error: describeFailure(error, body) });
    }
  }

  function describeFailure(error: unknown, body: string): string {
    if (helpers.isUnknownToolError(error, lastUnknownName, body)) return `unknown tool "${lastUnknownName}"`;
    return error instanceof Error ? error.message : helpers.formatValue(error);
  }

  scope.addEventListener("message", ({ data: message }: MessageEvent<ScriptRequest | ToolReply>) => {
    if ("body" in message) run(message);
    else calls.settle(message);
  });
}

const helpersSource = Object.entries(HELPERS).map(([name, helper]) => `${name}: ${helper}`).join(",\n");

/** The JavaScript that the worker runs. */
export const WORKER_SOURCE = `(${workerMain})({${helpersSource}})`;
