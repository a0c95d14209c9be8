import { columns, explainFailure, note, paintFor, print, printError, printJson } from "../adapters/terminal/output.ts";
import { EXIT, usageError } from "../core/base/failure.ts";
import { isListed, type Row } from "../core/catalog/rows.ts";
import { nearestRows, searchRows } from "../core/catalog/search_rows.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { hostNamed } from "../core/cli/parse/settings.ts";
import { describeNoMatch, plainRows, rowAsJson, whereLooked } from "../core/cli/print/rows.ts";
import { hiddenByVerb } from "../core/cli/parse/verbs.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { type Context, requireNoWarnings } from "./pipeline/context.ts";
import { listCommands } from "./pipeline/list_commands.ts";

async function printOnTerminal(rows: readonly Row[], isSearch: boolean): Promise<void> {
  // The layout loads the library that measures text, which a pipe does not need.
  const { groupedList } = await import("../core/cli/print/grouped_list.ts");
  print(groupedList(rows, HOSTS, { columns: columns(), paint: paintFor(Deno.stdout), keepsOrder: isSearch }));
}

export async function list({ verb, options, operands: words }: Call, context: Context): Promise<number> {
  const seenBy = options["seen-by"] === undefined ? undefined : hostNamed(options["seen-by"]);
  if (seenBy?.isFormatOnly) throw usageError(`${seenBy.title} is a format, and has no menu; try --from ${seenBy.id}`);
  const all = await listCommands(context, { withPluginsOff: options.all, withSeenBy: options.json, seenBy });
  const hiddenByThisVerb = all.find(({ name }) => name === verb);
  if (hiddenByThisVerb?.source) note(hiddenByVerb("list", hiddenByThisVerb.source));
  requireNoWarnings(context);

  const isSearch = words.length > 0;
  const listed = options.all ? all : all.filter(isListed);
  const rows = isSearch ? searchRows(listed, words) : listed;
  if (options.json) printJson(rows.map(rowAsJson));
  else if (Deno.stdout.isTerminal()) await printOnTerminal(rows, isSearch);
  else print(plainRows(rows));

  if (isSearch && !rows.length) {
    explainFailure(describeNoMatch(words, nearestRows(listed, words)));
    return EXIT.failed;
  }
  const hasNoCommands = !seenBy && !rows.length && all.every(({ status }) => status === "built-in");
  if (hasNoCommands && !options.json) printError(`${whereLooked(context.hosts, context.workspace)}\n`);
  return 0;
}
