import { answer } from "../adapters/answer.ts";
import type { Context } from "../adapters/context.ts";
import { listCommands } from "../adapters/listing.ts";
import { askText, pickRow } from "../adapters/picker.ts";
import { lookUp } from "../adapters/resolve.ts";
import { isListed, type Row } from "../core/catalog/rows.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { describeArguments } from "../core/template/signature.ts";
import { list } from "./list.ts";
import { runNamed } from "./run.ts";

const CANCELLED = 130;

/** What to ask for: the command's hint, else the arguments that its template names. */
async function hintFor({ name, hint }: Row, context: Context): Promise<string> {
  const entry = hint ? undefined : (await lookUp(name, context)).entry;
  return entry ? describeArguments((await answer(entry.definition.open(), context)).template, null) : hint ?? "";
}

/** Bare `slash` on a terminal. */
export async function pick(call: Call, context: Context): Promise<number | void> {
  const rows = (await listCommands(context)).filter(isListed);
  if (!rows.length) return await list(call, context);
  const row = await pickRow(rows);
  if (!row) return CANCELLED;
  const hint = await hintFor(row, context);
  const typed = hint ? await askText(`/${row.name} ${hint}`) : "";
  return typed === null ? CANCELLED : await runNamed(row.name, { typed, words: [] }, call, context);
}
