import { note, print, printJson } from "../../adapters/terminal/output.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { oneLine, shellQuote } from "../../core/base/text.ts";
import type { ConversionPlan, Copy } from "../../core/convert/conversion.ts";
import { type Context, failsStrict } from "../pipeline/context.ts";

/** How `--check` describes each state of a copy that is not up to date. */
const DRIFT = {
  absent: "is missing",
  stale: "has drifted, because its original has changed",
  edited: "has drifted, because someone edited it",
  old: "has drifted, and is too old to tell whether someone edited it",
  conflicted: "has a merge conflict",
  foreign: "is not a copy that slash wrote",
};

/** How a copy differs from what it should be. In a skill's folder, the edit may be in any file. */
export function describeDrift(state: keyof typeof DRIFT, { editedFiles = [] }: Copy): string {
  return state === "edited" && editedFiles.length ? `${DRIFT.edited} (${editedFiles.join(", ")})` : DRIFT[state];
}

/** How to settle what `--check` found, in ways that lose no file that someone wrote by hand. */
function adviceFor({ copies, orphans, stuck }: ConversionPlan): string[] {
  const states = new Set(copies.map(({ state }) => state));
  const edited = copies.filter(({ state }) => ["edited", "old", "conflicted"].includes(state));
  const advice: string[] = [];
  if (states.has("absent")) advice.push("to write the missing copies, run this again without --check");
  if (states.has("stale")) advice.push("to refresh the copies that nobody edited, run this again without --check");
  if (states.has("edited")) advice.push("to keep an edit, make it in the original");
  if (edited.length) {
    const names = edited.map(({ name }) => shellQuote(name));
    const only = states.has("foreign") ? `, naming only these commands: ${[...new Set(names)].join(" ")}` : "";
    advice.push(`to replace the copies and lose any edits, run this again with --force in place of --check${only}`);
  }
  if (states.has("foreign")) {
    advice.push("where a file is not a copy, rename it or the original, so that both are kept");
  }
  if (orphans.length) {
    advice.push(
      "where a copy has lost its original, restore the original, or run this with --prune in place of --check",
    );
  }
  if (stuck.length) advice.push("where an original is left out, mend it, or convert it with --live or --lossy");
  return advice;
}

/** Reports, for `--check`, each copy that is not as a conversion would leave it. Returns the exit status. */
export function reportDrift(plan: ConversionPlan, json: boolean, context: Context): number {
  const drifted: { file: string; reason: string }[] = [];
  for (const copy of plan.copies) {
    const { source, state, original, clash } = copy;
    if (state === "same") continue;
    const problem = clash ? `has a namesake: ${clash}` : describeDrift(state, copy);
    drifted.push({ file: source, reason: `${problem}; its original is ${original}` });
  }
  for (const { source, original } of plan.stuck) {
    drifted.push({ file: source, reason: `cannot be refreshed, because ${original} is left out` });
  }
  for (const { source, original } of plan.orphans) {
    drifted.push({ file: source, reason: `has no original that converts; it was made from ${original}` });
  }

  for (const reason of plan.leftOut) warn(context, `not compared: ${reason}`);
  if (json) printJson(drifted);
  else print(drifted.map(({ file, reason }) => oneLine(`${file} ${reason}`)).join("\n"));
  for (const advice of adviceFor(plan)) note(advice);
  return drifted.length > 0 || plan.hasUnreadable || failsStrict(context) ? 1 : 0;
}
