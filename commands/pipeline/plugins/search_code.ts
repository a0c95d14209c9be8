import { answer } from "../../../adapters/answer.ts";
import type { CodeFile, Inventory } from "../../../core/model/plugin_protocol.ts";
import { codeFilesOf } from "../../../core/plugins/code_files.ts";
import { requireTrust } from "../../../core/workspace/trust.ts";
import type { Context } from "../context.ts";
import { loadCode, type Loaded } from "./session.ts";

export type Search<T> = { readonly found: T; readonly loaded: Loaded } | {
  readonly found?: never;
  readonly loaded?: Loaded;
  readonly failed: string[];
  /** The files that were not searched, because their project is not trusted. */
  readonly withheld: CodeFile[];
};

/** Loads each host's code in turn, as far as trust allows, until `pick` finds what is wanted. */
export async function searchCode<T>(
  pick: (inventory: Inventory) => T | undefined,
  context: Context,
): Promise<Search<T>> {
  let [failed, withheld, loaded]: [string[], CodeFile[], Loaded | undefined] = [[], [], undefined];
  for (const host of context.hosts) {
    const code = await answer(codeFilesOf([host], context.workspace), context);
    withheld = withheld.concat(code.withheld);
    if (!code.files.length) continue;
    loaded = await loadCode(code.files, context);
    const found = pick(loaded);
    if (found) return { found, loaded };
    failed = failed.concat(loaded.failed);
  }
  return { failed, loaded, withheld };
}

export async function requireTrustForCode(withheld: readonly CodeFile[], context: Context): Promise<void> {
  const { owner } = withheld[0]!.trustScope;
  const reasons = withheld.filter(({ trustScope }) => trustScope.owner === owner).map(({ source }) => `load ${source}`);
  await answer(requireTrust(context.workspace, owner, reasons), context);
}

/** The end of a message about an unknown name, which a file that did not load might have had. */
export function describeFailed(failed: readonly string[]): string {
  return failed.length ? `\nIt may be in a file that did not load: ${failed.join(", ")}` : "";
}
