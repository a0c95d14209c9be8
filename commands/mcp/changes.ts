import { answer } from "../../adapters/answer.ts";
import { digest, fingerprint, isUnchanged } from "../../adapters/plugins/fingerprint.ts";
import { delay } from "../../adapters/process/time.ts";
import { readCatalog } from "../../core/catalog/catalog.ts";
import { codeFilesOf } from "../../core/plugins/code_files.ts";
import type { Context } from "../pipeline/context.ts";
import { importedSoFar, retireCode } from "../pipeline/plugins/session.ts";

/** Looking takes at most this share of the time, and happens at most twice a second. */
const [SHARE, LEAST_MS] = [0.02, 500];

export interface Changes {
  /** Drops the code that is loaded if it has changed, so that no call runs what is no longer there. */
  readonly refreshCode: () => Promise<void>;
  /** Takes note of the files that a list of code was made from. */
  readonly watchImports: (imported: Readonly<Record<string, string>>) => void;
}

/** Looks for changes by reading again, which unlike the system's watchers sees through links and new folders alike. */
export async function watchChanges(given: Context, onChange: (inCode: boolean) => void): Promise<Changes> {
  const quiet = (): Context => ({ ...given, warnings: new Set(), showWarning() {} });
  let [commands, code, imports]: [string?, string?, Readonly<Record<string, string>>?] = [];

  async function refreshCode(): Promise<void> {
    const { files } = await answer(codeFilesOf(given.hosts, given.workspace), quiet());
    const before = code;
    code = JSON.stringify(files.map((file) => [file, fingerprint(file.path)]));
    if (before === undefined || (before === code && isUnchanged({ ...imports, ...importedSoFar(given) }))) return;
    imports = {};
    retireCode(given);
    onChange(true);
  }

  async function look(): Promise<void> {
    const { entries } = await answer(readCatalog(given.hosts, given.workspace), quiet());
    const texts = new Set(entries.map(({ definition }) => definition.fields?.file.text ?? ""));
    const before = commands;
    commands = digest([...entries.map(({ path }) => path), ...texts].join("\0"));
    if (before !== undefined && before !== commands) onChange(false);
    await refreshCode();
  }

  await look();
  (async () => {
    for (let took = 0;;) {
      await delay(Math.max(LEAST_MS, took / SHARE));
      const start = performance.now();
      await look().catch(() => {});
      took = performance.now() - start;
    }
  })();
  return { refreshCode, watchImports: (imported) => imports = imported };
}
