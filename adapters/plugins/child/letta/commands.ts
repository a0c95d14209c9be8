import { isRecord } from "../../../../core/base/is_record.ts";
import { LIMITS } from "../../../../core/base/limits.ts";
import { BUILT_INS } from "../../../../core/catalog/built_ins.ts";
import { MOD_COMMAND_ID } from "../../../../core/model/plugin_protocol.ts";
import type { Outcome } from "../../../../core/model/result.ts";
import type { Ledger } from "../ledger.ts";
import { type Owner, ownHost } from "../registry.ts";
import { requireFunction } from "../values.ts";
import { contextOf } from "./context.ts";
import { drawPanels } from "./panels.ts";

/** Throws as Letta does for a registration with a bad name, no description, or a name that is taken. */
export function requireFree<T>(
  { file }: Owner,
  ledger: Ledger<T>,
  what: string,
  name: unknown,
  rule: RegExp,
  written: Record<string, unknown>,
): string {
  if (typeof name !== "string" || !rule.test(name)) {
    throw new Error(`the ${what} "${name}" does not match ${rule.source}`);
  }
  if (typeof written.description !== "string" || !written.description.trim()) {
    throw new Error(`the ${what} "${name}" needs a description`);
  }
  const holder = ledger.current().get(name)?.owner.file;
  if (holder && !(holder.yields && !file.yields) && written.override !== true) {
    throw new Error(`the ${what} "${name}" is taken by ${holder.source}; set override: true to replace it`);
  }
  return name;
}

function outcomeOf(result: unknown, isShown: boolean): Outcome {
  const { type, content, output, success, systemReminder } = isRecord(result) ? result : {} as Record<string, unknown>;
  if (type === "handled") return { type };
  if (type === "output" && typeof output === "string") return { type, output, success: success !== false };
  if (type !== "prompt" || typeof content !== "string") {
    throw new Error('it must return {type: "prompt", content}, {type: "output", output} or {type: "handled"}');
  }
  if (!isShown) throw new Error("a command with showInTranscript: false cannot return a prompt");
  return { type, prompt: systemReminder === false ? content : `<system-reminder>\n${content}\n</system-reminder>` };
}

export function registerCommand(owner: Owner, written: Record<string, unknown>): () => void {
  const { commands } = ownHost(owner);
  const name = requireFree(owner, commands, "command id", written.id, MOD_COMMAND_ID, written);
  const run = requireFunction(written.run, `run of the command "${name}"`);
  if (BUILT_INS.has(name)) {
    owner.warn(`/${name} is built in, so a mod cannot take that id`);
    return () => {};
  }
  const showInTranscript = written.showInTranscript !== false;
  return commands.add(owner, name, {
    name,
    description: String(written.description),
    hint: typeof written.args === "string" && written.args ? written.args : null,
    seconds: LIMITS.modSeconds,
    runWhenBusy: written.runWhenBusy === true,
    showInTranscript,
    async run({ line, words, gap }, { signal }) {
      const call = {
        command: name,
        args: line,
        argv: words,
        rawInput: line ? `/${name}${gap}${line}` : `/${name}`,
        signal,
      };
      try {
        return outcomeOf(await run.call(written, { ...contextOf(owner.registry), ...call }), showInTranscript);
      } finally {
        drawPanels(owner);
      }
    },
  });
}
