import { columns, explainFailure, note, paintFor, printError, printJson } from "../adapters/terminal/output.ts";
import { EXIT, usageError } from "../core/base/failure.ts";
import { isListed, type Row } from "../core/catalog/rows.ts";
import { nearestRows, searchRows } from "../core/catalog/search_rows.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { hostNamed } from "../core/cli/parse/settings.ts";
import { describeNoMatch, rowAsJson, whereLooked } from "../core/cli/print/rows.ts";
import { hiddenByVerb } from "../core/cli/parse/verbs.ts";
import { type Context, requireNoWarnings } from "./pipeline/context.ts";
import { folderNamed, printRows, readFolder } from "./pipeline/holdings.ts";
import { listCommands } from "./pipeline/list_commands.ts";

/** Prints the rows that have the words. Gives the exit status. */
async function printMatches(all: readonly Row[], words: readonly string[], options: Call["options"]): Promise<number> {
  const isSearch = words.length > 0;
  const listed = options.all ? all : all.filter(isListed);
  const rows = isSearch ? searchRows(listed, words) : listed;
  if (options.json) printJson(rows.map(rowAsJson));
  else await printRows(rows, isSearch);
  if (!isSearch || rows.length) return 0;
  explainFailure(describeNoMatch(words, nearestRows(listed, words)));
  return EXIT.failed;
}

async function listFolder(
  path: string,
  { options, operands: [typed, ...words] }: Call,
  context: Context,
): Promise<number> {
  if (options["seen-by"] !== undefined) {
    throw usageError(`--seen-by takes no folder; use -C ${typed} to look from there`);
  }
  const holdings = await readFolder(path, context);
  requireNoWarnings(context);
  const status = await printMatches(holdings.rows, words, options);
  const { describeHoldings } = await import("../core/cli/print/holdings.ts");
  // Stdout has the list alone, as for any other call of `list`.
  if (!words.length && !options.quiet) printError(`${describeHoldings(holdings, [], paintFor(Deno.stderr))}\n`);
  return status;
}

export async function list(call: Call, context: Context): Promise<number> {
  const { verb, options, operands: words } = call;
  const [first = ""] = words;
  const folder = folderNamed(first, context);
  if (folder) return await listFolder(folder, call, context);
  if (/^\.\.?[\\/]/.test(first)) throw usageError(`there is no folder ${first}`);

  const seenBy = options["seen-by"] === undefined ? undefined : hostNamed(options["seen-by"]);
  if (seenBy?.isFormatOnly) throw usageError(`${seenBy.title} is a format, and has no menu; try --from ${seenBy.id}`);
  const all = await listCommands(context, { withPluginsOff: options.all, withSeenBy: options.json, seenBy });
  const hiddenByThisVerb = all.find(({ name }) => name === verb);
  if (hiddenByThisVerb?.source) note(hiddenByVerb("list", hiddenByThisVerb.source));
  requireNoWarnings(context);

  const status = await printMatches(all, words, options);
  const hasNoCommands = !seenBy && !words.length && !options.all && all.every((row) => row.status === "built-in");
  if (hasNoCommands && !options.json) {
    const width = Deno.stderr.isTerminal() ? columns() : Infinity;
    printError(`${whereLooked(context.hosts, context.workspace, width)}\n`);
  }
  if (seenBy && !words.length && !options.all && !options.json && !all.some(isListed)) {
    note(`${seenBy.title} sees none of your commands; \`slash convert --into ${seenBy.id}\` writes copies for it`);
  }
  return status;
}
