import { answer } from "../../../adapters/answer.ts";
import { readText } from "../../../adapters/fs/files.ts";
import type { CodeFile, Inventory } from "../../../core/model/code/plugin_protocol.ts";
import { codeFilesOf } from "../../../core/plugins/code_files.ts";
import { requireTrust } from "../../../core/workspace/trust.ts";
import { type Context, withoutWarnings } from "../context.ts";
import type { LoadedCode } from "./code_session.ts";
import { loadCode } from "./load_code.ts";

export interface FoundInCode<T> {
  readonly found: T;
  readonly loaded: LoadedCode;
}

/** What is known after a search that found nothing, to explain that to the user. */
export interface NotFoundInCode {
  readonly found?: never;
  /** The code that was searched, if there was any. */
  readonly loaded?: LoadedCode;
  /** The sources of the files that failed to load. */
  readonly failed: string[];
  /** The files that were not searched, because their project is not trusted. */
  readonly withheld: CodeFile[];
}

/**
 * Loads each host's code in turn, as far as trust allows, until `pick` finds what is wanted. A host is passed over if
 * none of its files `mayHaveIt`.
 */
export async function searchCode<T>(
  pick: (inventory: Inventory) => T | undefined,
  context: Context,
  mayHaveIt: (file: CodeFile) => boolean = () => true,
): Promise<FoundInCode<T> | NotFoundInCode> {
  const failed: string[] = [];
  const withheld: CodeFile[] = [];
  let loaded: LoadedCode | undefined;
  for (const host of context.hosts) {
    const code = await answer(codeFilesOf([host], context.workspace), context);
    withheld.push(...code.withheld);
    if (!code.files.some(mayHaveIt)) continue;

    loaded = await loadCode(code.files, context);
    const found = pick(loaded);
    if (found) return { found, loaded };
    failed.push(...loaded.failed);
  }
  return { failed, loaded, withheld };
}

/** Asks the user to trust the project that owns the first of the withheld files. It throws unless they do. */
export async function requireTrustForCode(withheld: readonly CodeFile[], context: Context): Promise<void> {
  const { owner } = withheld[0]!.trustScope;
  const ownersFiles = withheld.filter(({ trustScope }) => trustScope.owner === owner);
  const actions = ownersFiles.map(({ source }) => `load ${source}`);
  await answer(requireTrust(context.workspace, owner, actions), context);
}

/** A line to add to a message about an unknown name, which lists the files that failed to load and might define it. */
export function describeFailed(failed: readonly string[]): string {
  return failed.length ? `\nIt may be in a file that did not load: ${failed.join(", ")}` : "";
}

/** The capabilities that a mod has only in a chat or with an agent. */
const CHAT_CAPABILITY = /\b(?:panels|turns|lifecycle)\b/;
/** A text that is given as an `id`, or is kept in a variable. The text is in the group. */
const POSSIBLE_ID = /(?:\bid["']?\s*:|[^=!]=)\s*["'`]([a-z0-9-]+)["'`]/g;

/** Whether a mod asks for what only a chat has, and seems to have a command of this name. */
function mayOfferElsewhere({ api, path }: CodeFile, name: string): boolean {
  const file = api === "mod" ? readText(path) : null;
  if (!file || !("text" in file) || !CHAT_CAPABILITY.test(file.text)) return false;
  return Array.from(file.text.matchAll(POSSIBLE_ID)).some(([, id]) => id === name);
}

/** A line to add to a message about an unknown name, if a mod may register that command only in a chat. */
export async function describeChatOnly(name: string, failed: readonly string[], context: Context): Promise<string> {
  if (context.showPanel) return "";
  const { files } = await answer(codeFilesOf(context.hosts, context.workspace), withoutWarnings(context));
  const mod = files.find((file) => !failed.includes(file.source) && mayOfferElsewhere(file, name));
  return mod
    ? `\n${mod.source} may offer /${name} only where there are panels or an agent; try it in \`slash chat\``
    : "";
}
