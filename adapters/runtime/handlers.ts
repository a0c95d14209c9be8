// What the child process does for each message from slash. `ChildMethods` lists the messages.
import { EXIT, Failure, messageOf } from "../../core/base/failure.ts";
import type { CodeFile, CommandCall, RewriteRequest, Rewritten } from "../../core/model/code/plugin_protocol.ts";
import type { ToolResult } from "../../core/model/code/tool_call.ts";
import type { Outcome } from "../../core/model/result.ts";
import { succeedsWithin, within } from "../process/time.ts";
import { fingerprint } from "../plugins/fingerprint.ts";
import type { CallControls } from "../plugins/peer.ts";
import { describeError } from "./describe_error.ts";
import { activateMod } from "./letta/activate_mod.ts";
import { entryOf, importFile } from "./loader/import_file.ts";
import { recordFingerprint } from "./loader/imported_files.ts";
import { loadLibrariesFor } from "./loader/load_libraries.ts";
import type { Owner, Registry, ToolCallControls } from "./registry.ts";
import { requireAllowed, runTool } from "./run_tool.ts";
import { whileLoading } from "./timers.ts";
import type { UserObject } from "./user_values.ts";

const DISPOSER_SECONDS = 3;

/** Calls a file's exports with the API that they were written against. */
type Activate = (exports: UserObject, owner: Owner) => void | Promise<void>;

const ACTIVATORS: Record<CodeFile["api"], () => Activate | Promise<Activate>> = {
  mod: () => activateMod,
  // OpenCode's interfaces are large, and a mod's command should not wait for them.
  plugin: async () => (await import("./opencode/activate_plugin.ts")).activatePlugin,
  tools: async () => (await import("./opencode/v1/tools.ts")).activateToolFile,
};

/**
 * Runs users' code, and turns what it throws into a failure that names the file and line. The message starts with
 * `prefix`, or with the owner's file if the prefix is empty.
 */
async function runUserCode<T>(owner: Owner, prefix: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    // A failure with a status of its own, such as a usage error, comes from slash and not from the user's code.
    if (error instanceof Failure && error.status !== EXIT.failed) throw error;
    const { source } = owner.file;
    const message = describeError(error, owner.registry.environment, source);
    if (prefix || message.startsWith(`${source}:`)) throw new Failure(prefix + message);
    throw new Failure(`${source}: ${message}`);
  }
}

/** Loads the parts of slash that the files will need. None of users' code runs. */
export async function prepare(files: readonly CodeFile[]): Promise<void> {
  for (const { api, path } of files) {
    await ACTIVATORS[api]();
    await loadLibrariesFor(entryOf(path));
  }
}

/** Imports and activates one file. If that fails, whatever the file had registered no longer counts. */
export async function load(registry: Registry, file: CodeFile, turn: CallControls): Promise<void> {
  const owner: Owner = {
    file,
    registry,
    host: registry.host(file.host),
    failed: false,
    warn: (text) => turn.progress({ kind: "warning", text: `${file.source}: ${text}` }),
  };
  async function importAndActivate(): Promise<void> {
    const activate = await ACTIVATORS[file.api]();
    await activate(await importFile(file.path), owner);
  }

  const dataPaths = new Set<string>();
  async function loadNotingData(): Promise<void> {
    if (!registry.environment.watchesData) return await importAndActivate();
    // This brings `node:fs`, which is slow to load.
    const { notingReads } = await import("./data_files.ts");
    await notingReads(dataPaths, importAndActivate);
  }

  try {
    await runUserCode(owner, "", () => whileLoading(file.path, loadNotingData));
  } catch (error) {
    owner.failed = true;
    // The fault may be in the data, so the file gets another try once that changes.
    for (const path of dataPaths) recordFingerprint(path);
    throw error;
  }
  registry.dataRead[file.path] = Object.fromEntries(Array.from(dataPaths, (path) => [path, fingerprint(path)]));
}

export function runCommand(registry: Registry, call: CommandCall, turn: CallControls): Promise<Outcome> {
  const { owner, value: command } = registry.host(call.host).commands.get(call.name)!;
  return runUserCode(owner, `/${call.name} failed: `, () => command.run!(call, turn));
}

/** Lets hooks rewrite the prompt of a template or a skill that a plugin supplied. */
export function rewrite(registry: Registry, request: RewriteRequest, turn: CallControls): Promise<Rewritten> {
  const { host, name, skillFolder } = request;
  const { commands, skillFolders } = registry.host(host);
  const { owner, value } = skillFolder === undefined ? commands.get(name)! : skillFolders.get(skillFolder)!;
  return runUserCode(owner, `/${name} failed: `, () => value.rewrite!(request, turn));
}

/**
 * Throws if the call has been cancelled. A call that waited behind a long computation may be followed by a cancellation
 * that has not been read yet. The answer to a ping comes after every such message.
 */
async function requireStillWanted(registry: Registry, turn: CallControls): Promise<void> {
  await registry.parent("ping", null);
  turn.signal.throwIfAborted();
}

export async function callTool(
  registry: Registry,
  name: string,
  input: unknown,
  turn: ToolCallControls,
): Promise<ToolResult> {
  await requireStillWanted(registry, turn);
  const { owner, value: tool } = registry.tools().get(name)!;
  await requireAllowed(owner, tool, turn);
  return await runUserCode(owner, `the tool ${tool.name} failed: `, () => runTool(tool, input, turn));
}

/** Runs a Code Mode script. */
export async function execute(registry: Registry, script: string, turn: ToolCallControls): Promise<ToolResult> {
  // Code Mode brings a parser of JavaScript, which no other call needs.
  const { runScript } = await import("./code_mode/run_script.ts");
  const { runScriptWithHooks } = await import("./opencode/script_hooks.ts");
  await requireStillWanted(registry, turn);
  return await runScriptWithHooks(script, registry, (finalScript) => runScript(finalScript, registry, turn));
}

/** Runs the disposers, the last one first. One that fails or hangs is reported, and the others still run. */
export async function dispose(registry: Registry, turn: CallControls): Promise<void> {
  const tooSlow = () => new Error(`it took more than ${DISPOSER_SECONDS} s`);
  if (registry.closeConversation) {
    // A signal is ending slash, which has had no chance to close the conversation.
    await succeedsWithin(registry.closeConversation("quit", turn), DISPOSER_SECONDS);
  }
  registry.shutdown.abort();
  for (const { owner, value: disposer } of registry.disposers.splice(0).reverse()) {
    const runInTime = () => within(Promise.resolve().then(() => disposer()), DISPOSER_SECONDS, tooSlow);
    try {
      await runUserCode(owner, "a disposer failed: ", runInTime);
    } catch (error) {
      await registry.parent("note", messageOf(error));
    }
  }
}
