import { answer } from "../adapters/answer.ts";
import { loadPicker } from "../adapters/terminal/picker.ts";
import { isListed, type Row } from "../core/catalog/rows.ts";
import type { Options } from "../core/cli/parse/options.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { describeArguments } from "../core/model/signature.ts";
import { list } from "./list.ts";
import type { Context } from "./pipeline/context.ts";
import { listCommands } from "./pipeline/list_commands.ts";
import { resolveCommand } from "./pipeline/resolve_command.ts";
import { runLine } from "./run.ts";

const CANCELLED = 130;

/** What to ask for: the command's hint, else the arguments that its template names. */
async function hintFor({ name, hint }: Row, context: Context): Promise<string> {
  if (hint) return hint;
  const resolved = await resolveCommand({ name, input: { typed: "", words: [] } }, context);
  if (resolved.kind !== "file") return "";
  const { template } = await answer(resolved.entry.definition.open(), context);
  return describeArguments(template, null);
}

/** Bare `slash` on a terminal. */
export async function pick(call: Call, context: Context): Promise<number | void> {
  const rows = (await listCommands(context, { mayUseCache: true })).filter(isListed);
  if (!rows.length) return await list(call, context);
  const { askAfterPicker, askText, pickRow } = await loadPicker(rows);
  const picked = await pickRow(rows);
  if (!picked) return CANCELLED;
  const { row, opensAgent } = picked;
  const hint = await hintFor(row, context);
  const typed = hint ? await askText(`/${row.name} ${hint}`) : "";
  if (typed === null) return CANCELLED;
  const options: Options = opensAgent ? { ...call.options, interactive: true } : call.options;
  return await runLine({ name: row.name, input: { typed, words: [] } }, { ...call, options }, {
    ...context,
    ask: askAfterPicker,
  });
}
