import { answer } from "../adapters/answer.ts";
import { PathTaken, writeWhole } from "../adapters/fs/write_file.ts";
import { deferSignals, heedSignals } from "../adapters/process/exit.ts";
import { forStdout, note, print, printJson } from "../adapters/terminal/output.ts";
import { warn } from "../adapters/terminal/reporter.ts";
import { asFailure, Failure, usageError } from "../core/base/failure.ts";
import { oneLine, shellQuote } from "../core/base/text.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { hostNamed } from "../core/cli/settings.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { nameIn } from "../core/write/command_file.ts";
import { type ConversionPlan, type Copy, planConversion, stateOf } from "../core/write/convert.ts";
import type { Context } from "./pipeline/context.ts";

type Action = "write" | "keep" | "replace";

const DRIFT = { absent: "is missing", drifted: "has drifted", foreign: "is not a copy that slash wrote" };

/** How to settle what `--check` found, in ways that lose no file that someone wrote by hand. */
function adviceFor({ copies, orphans }: ConversionPlan): string[] {
  const states = new Set(copies.map(({ state }) => state));
  const advice: string[] = [];
  if (states.has("absent")) advice.push("to write the missing copies, run this again without --check");
  if (states.has("drifted")) {
    const names = copies.filter(({ state }) => state === "drifted").map(({ name }) => shellQuote(name));
    const only = states.has("foreign") ? `, naming only these commands: ${names.join(" ")}` : "";
    advice.push(`to replace the copies that have drifted, run this again with --force in place of --check${only}`);
  }
  if (states.has("foreign")) {
    advice.push("where a file is not a copy, rename it or the original, so that both are kept");
  }
  if (orphans.length) {
    advice.push("where a copy has no original that converts, restore the original or remove the copy");
  }
  return advice;
}

function reportDrift(plan: ConversionPlan, json: boolean): number {
  const drifted = [
    ...plan.copies.flatMap(({ source: file, state, original }) =>
      state === "same" ? [] : { file, reason: `${DRIFT[state]}; its original is ${original}` }
    ),
    ...plan.orphans.map((file) => ({ file, reason: "has no original that converts" })),
  ];
  for (const reason of plan.leftOut) note(`not compared: ${reason}`);
  if (json) printJson(drifted);
  else print(drifted.map(({ file, reason }) => oneLine(`${file} ${reason}`)).join("\n"));
  for (const advice of adviceFor(plan)) note(advice);
  return Number(drifted.length > 0);
}

/** Fails where a file is in the way and may not be replaced. */
function actionFor({ state, source }: Copy, force: boolean): Action {
  if (state === "absent") return "write";
  if (state === "same") return "keep";
  if (force) return "replace";
  if (state === "drifted") throw new Failure(`${source} is there already; --force overwrites it`);
  throw new Failure(`${source} is there already and is not a copy; rename it to keep it, since --force would lose it`);
}

/** Puts a copy in place, and says what was done. */
async function writeCopy(copy: Copy, force: boolean, context: Context): Promise<Action> {
  const action = actionFor(copy, force);
  if (action === "keep") return action;
  for (const message of [...copy.losses, ...copy.notes]) warn(context, `/${copy.name}: ${message}`);
  if (context.dryRun) return action;
  deferSignals();
  await heedSignals();
  try {
    writeWhole(copy.path, copy.text, { replace: action === "replace" });
    return action;
  } catch (error) {
    // Another convert may have written the same copy since the plan was made.
    if (error instanceof PathTaken && await answer(stateOf(copy), context) === "same") return "keep";
    throw error;
  }
}

export async function convert({ options, operands }: Call, context: Context): Promise<number> {
  const { into, user = false, lossy = false, force = false, json = false } = options;
  if (!into) throw usageError("say which host to write for: --into HOST");
  const names = operands.map(nameIn);
  const conversion = { hosts: HOSTS, from: context.hosts, into: hostNamed(into), names, user, lossy };
  const plan = await answer(planConversion(conversion, context.workspace), context);
  if (options.check) return reportDrift(plan, json);

  const leftOut = [...plan.leftOut];
  const done = [];
  for (const copy of plan.copies) {
    const { name, source, original, losses, notes } = copy;
    try {
      const action = await writeCopy(copy, force, context);
      done.push({ action, name, source, original, losses, notes });
    } catch (error) {
      leftOut.push(`/${name}: ${asFailure(error).message}`);
    }
  }

  const lines = done.map(({ action, source, original }) => `${action.padEnd(8)}${source}  from ${original}`);
  if (json) printJson({ copies: done, leftOut });
  else print(forStdout(lines.join("\n")));
  for (const reason of leftOut) note(`left out ${reason}`);
  for (const source of plan.orphans) note(`${source} is a copy that has no original that converts; remove it`);
  if (!done.length && !leftOut.length) {
    note(`no other host has ${user ? "commands of yours" : "commands in this project"}`);
  }
  return Number(leftOut.length > 0 || (context.strict && context.warnings.size > 0));
}
