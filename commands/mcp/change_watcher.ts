import { answer } from "../../adapters/answer.ts";
import { digest, fingerprint, isUnchanged } from "../../adapters/plugins/fingerprint.ts";
import { delay } from "../../adapters/process/time.ts";
import { readCatalog } from "../../core/catalog/catalog.ts";
import type { Inventory } from "../../core/model/plugin_protocol.ts";
import { codeFilesOf } from "../../core/plugins/code_files.ts";
import { type Context, withoutWarnings } from "../pipeline/context.ts";
import { listCode } from "../pipeline/plugins/inventory.ts";
import { importedSoFar, retireCode } from "../pipeline/plugins/session.ts";

/** Polling takes at most this share of the time, so a large project is polled less often. */
const POLLING_SHARE = 0.02;
const SHORTEST_INTERVAL_MS = 500;

interface ChangeEvents {
  readonly onCommandFilesChanged: () => void;
  readonly onCodeChanged: () => void;
}

/**
 * Notices changes to command files and to users' code. It polls, because the system's file watchers see neither through
 * links nor into folders that do not exist yet.
 */
export class ChangeWatcher {
  readonly #context: Context;
  readonly #events: ChangeEvents;
  #commandsDigest: string | undefined;
  #codeFingerprints: string | undefined;
  /** The files that the last list of code was made from. If that list came from the cache, none of them is loaded. */
  #listedImports: Inventory["imported"] = {};

  /** Records the present state of the files, and then keeps polling until slash ends. */
  static async start(context: Context, events: ChangeEvents): Promise<ChangeWatcher> {
    const watcher = new ChangeWatcher(context, events);
    await watcher.#poll();
    watcher.#keepPolling();
    return watcher;
  }

  private constructor(context: Context, events: ChangeEvents) {
    this.#context = context;
    this.#events = events;
  }

  /** Unloads users' code if it has changed, so that no call runs code that is no longer in the files. */
  async refreshCode(): Promise<void> {
    const { hosts, workspace } = this.#context;
    const { files } = await answer(codeFilesOf(hosts, workspace), this.#silentContext());
    const before = this.#codeFingerprints;
    this.#codeFingerprints = JSON.stringify(files.map((file) => [file, fingerprint(file.path)]));
    if (before === undefined) return;

    const imports = { ...this.#listedImports, ...importedSoFar(this.#context) };
    if (before === this.#codeFingerprints && isUnchanged(imports)) return;
    this.#listedImports = {};
    retireCode(this.#context);
    this.#events.onCodeChanged();
  }

  /** Lists what users' code offers now, and from then on also watches the files that the code imports. */
  async currentInventory(requestContext: Context): Promise<Inventory> {
    await this.refreshCode();
    const inventory = await listCode(requestContext);
    this.#listedImports = inventory.imported;
    return inventory;
  }

  /** Polling would otherwise repeat every warning twice a second. */
  #silentContext(): Context {
    return withoutWarnings(this.#context);
  }

  async #poll(): Promise<void> {
    const { hosts, workspace } = this.#context;
    const { entries } = await answer(readCatalog(hosts, workspace), this.#silentContext());
    const paths = entries.map(({ path }) => path);
    // One configuration file may define many commands, and its text need be hashed only once.
    const texts = new Set(entries.map(({ definition }) => definition.fields?.file.text ?? ""));
    const before = this.#commandsDigest;
    this.#commandsDigest = digest([...paths, ...texts].join("\0"));
    if (before !== undefined && before !== this.#commandsDigest) this.#events.onCommandFilesChanged();
    await this.refreshCode();
  }

  async #keepPolling(): Promise<never> {
    let lastDuration = 0;
    while (true) {
      await delay(Math.max(SHORTEST_INTERVAL_MS, lastDuration / POLLING_SHARE));
      const start = performance.now();
      // A failure is reported to the next request that runs into it.
      await this.#poll().catch(() => {});
      lastDuration = performance.now() - start;
    }
  }
}
