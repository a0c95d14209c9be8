import { answer } from "../../adapters/answer.ts";
import { digest, fingerprint, isUnchanged } from "../../adapters/plugins/fingerprint.ts";
import { delay } from "../../adapters/process/time.ts";
import { readCatalog } from "../../core/catalog/catalog.ts";
import { nameKey } from "../../core/model/command.ts";
import type { Inventory } from "../../core/model/code/plugin_protocol.ts";
import { codeFilesOf } from "../../core/plugins/code_files.ts";
import { type Context, withoutWarnings } from "../pipeline/context.ts";
import { listCode } from "../pipeline/plugins/inventory.ts";
import { currentSession, retireCode } from "../pipeline/plugins/load_code.ts";
import { readRuleLists } from "../pipeline/plugins/tools.ts";

/** Polling takes at most this share of the time, so a large project is polled less often. */
const POLLING_SHARE = 0.02;
const SHORTEST_INTERVAL_MS = 500;

/** Tells the client that one of its lists is out of date. */
type Announce = (list: "prompts" | "tools") => void;

/**
 * Notices changes to command files, to users' code and its data, and to the settings of tools. The watcher polls, because
 * the system's file watchers see neither through links nor into folders that do not exist yet.
 */
export class ChangeWatcher {
  readonly #context: Context;
  /** What each topic looked like when it was last seen. */
  readonly #states = new Map<string, string>();
  /** The data files whose change the client has been told of since the code was loaded. */
  readonly #announcedData = new Set<string>();

  constructor(context: Context, private readonly announce: Announce) {
    // Polling would otherwise repeat every warning twice a second.
    this.#context = withoutWarnings(context);
  }

  /** Records the present state of the files, and then keeps polling until slash ends. */
  async start(): Promise<void> {
    await this.#poll();
    this.#keepPolling();
  }

  /** Unloads users' code if it has changed, so that no call runs code that is no longer in the files. */
  async refreshCode(): Promise<void> {
    const { hosts, workspace } = this.#context;
    const { files } = await answer(codeFilesOf(hosts, workspace), this.#context);
    const fingerprints = JSON.stringify(files.map((file) => [file, fingerprint(file.path)]));
    const imports = currentSession(this.#context)?.imported ?? {};
    if (!this.#hasChanged("code", fingerprints) && isUnchanged(imports)) return;
    this.#unloadCode();
    this.#announceBoth();
  }

  /** Also unloads the code if the data that a command's file read has changed, or if the name may be a new command. */
  async refreshCommand(name: string): Promise<void> {
    await this.refreshCode();
    const offered = currentSession(this.#context)?.offeredAtLoad;
    if (!offered) return;
    const command = offered.commands.find((each) => nameKey(each.name) === nameKey(name));
    if (!command) return await this.#unloadIfOutdated();
    if (!isUnchanged(offered.dataRead[command.file.path] ?? {})) this.#unloadCode();
  }

  /** Lists what users' code offers now. */
  async currentInventory(requestContext: Context): Promise<Inventory> {
    await this.refreshCode();
    await this.#unloadIfOutdated();
    return await listCode(requestContext);
  }

  /** Records the state of a topic. Returns true if the topic was seen before, in another state. */
  #hasChanged(topic: string, state: string): boolean {
    const before = this.#states.get(topic) ?? state;
    this.#states.set(topic, state);
    return before !== state;
  }

  #announceBoth(): void {
    this.announce("prompts");
    this.announce("tools");
  }

  #unloadCode(): void {
    retireCode(this.#context);
    this.#announcedData.clear();
  }

  async #unloadIfOutdated(): Promise<void> {
    const session = currentSession(this.#context);
    const isOutdated = await session?.isOutdated(this.#context);
    // Another request may have replaced the session in the meantime.
    if (isOutdated && session === currentSession(this.#context)) this.#unloadCode();
  }

  async #poll(): Promise<void> {
    const { hosts, workspace } = this.#context;
    const { entries } = await answer(readCatalog(hosts, workspace), this.#context);
    const paths = entries.map(({ path }) => path);
    // One configuration file may define many commands, and its text need be hashed only once.
    const texts = new Set(entries.map(({ definition }) => definition.fields?.file.text ?? ""));
    if (this.#hasChanged("commands", digest([...paths, ...texts].join("\0")))) this.announce("prompts");
    await this.refreshCode();
    this.#pollData();
    const toolSettings = JSON.stringify(await readRuleLists(this.#context));
    if (this.#hasChanged("tool settings", toolSettings)) this.announce("tools");
  }

  /** Each file is announced only once, since a mod may be saving its state there all the time. */
  #pollData(): void {
    const dataRead = currentSession(this.#context)?.offeredAtLoad?.dataRead ?? {};
    const changed = Object.values(dataRead).flatMap(Object.entries)
      .filter(([path, recorded]) => !this.#announcedData.has(path) && fingerprint(path) !== recorded);
    for (const [path] of changed) this.#announcedData.add(path);
    if (changed.length) this.#announceBoth();
  }

  async #keepPolling(): Promise<never> {
    let lastDuration = 0;
    while (true) {
      await delay(Math.max(SHORTEST_INTERVAL_MS, lastDuration / POLLING_SHARE));
      const start = performance.now();
      // A failure is reported to the next request that meets the same fault.
      await this.#poll().catch(() => {});
      lastDuration = performance.now() - start;
    }
  }
}
