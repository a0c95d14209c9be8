import { answer } from "../adapters/answer.ts";
import { type Context, warn } from "../adapters/context.ts";
import { forStdout, note, print, printJson } from "../adapters/terminal.ts";
import { writeWhole } from "../adapters/write_file.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { hostNamed } from "../core/cli/settings.ts";
import { nameIn } from "../core/convert/command_file.ts";
import { type ConversionPlan, type Copy, planConversion } from "../core/convert/convert.ts";
import { asFailure, wrongCall } from "../core/failure.ts";
import { oneLine } from "../core/text.ts";

function reportDrift({ copies, orphans, leftOut }: ConversionPlan, json: boolean): number {
  const drifted = [
    ...copies.filter(({ state }) => state !== "same")
      .map(({ source: file, state, original }) => ({
        file,
        reason: `${state === "absent" ? "is missing" : "has drifted"}; its original is ${original}`,
      })),
    ...orphans.map((file) => ({ file, reason: "has no original that converts" })),
  ];
  for (const reason of leftOut) note(`not compared: ${reason}`);
  if (json) printJson(drifted);
  else print(drifted.map(({ file, reason }) => oneLine(`${file} ${reason}`)).join("\n"));
  if (drifted.length) note("to bring the copies up to date, run this again with --force in place of --check");
  return Number(drifted.length > 0);
}

function actionFor({ state }: Copy, force: boolean): "write" | "keep" | "replace" | null {
  return state === "absent" ? "write" : state === "same" ? "keep" : force ? "replace" : null;
}

export async function convert({ options, operands }: Call, context: Context): Promise<number> {
  const { into, user = false, lossy = false, force = false, json = false } = options;
  if (!into) throw wrongCall("say which host to write for: --into HOST");
  const names = operands.map(nameIn);
  const plan = await answer(
    planConversion({ from: context.hosts, into: hostNamed(into), names, user, lossy }, context.world),
    context,
  );
  if (options.check) return reportDrift(plan, json);

  const leftOut = [...plan.leftOut];
  const steps = plan.copies.flatMap((copy) => {
    const action = actionFor(copy, force);
    if (!action) leftOut.push(`/${copy.name}: ${copy.source} is there already; --force overwrites it`);
    return action ? [{ ...copy, action }] : [];
  });
  if (!json) {
    print(forStdout(
      steps.map(({ action, source, original }) => `${action.padEnd(8)}${source}  from ${original}`).join("\n"),
    ));
  }
  for (const { action, name, path, text, losses, notes } of steps.filter(({ action }) => action !== "keep")) {
    for (const message of [...losses, ...notes]) warn(context, `/${name}: ${message}`);
    try {
      if (!context.dryRun) writeWhole(path, text, { replace: action === "replace" });
    } catch (error) {
      leftOut.push(`/${name}: ${asFailure(error).message}`);
    }
  }
  for (const reason of leftOut) note(`left out ${reason}`);
  for (const source of plan.orphans) note(`${source} is a copy that has no original that converts; remove it`);
  if (!steps.length && !leftOut.length) {
    note(`no other host has ${user ? "commands of yours" : "commands in this project"}`);
  }
  if (json) {
    printJson({
      copies: steps.map(({ action, name, source, original, losses, notes }) => ({
        action,
        name,
        source,
        original,
        losses,
        notes,
      })),
      leftOut,
    });
  }
  return Number(leftOut.length > 0 || (context.strict && context.warnings.size > 0));
}
