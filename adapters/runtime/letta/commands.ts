import { isRecord } from "../../../core/base/is_record.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { BUILT_INS } from "../../../core/catalog/built_ins.ts";
import type { CommandCall } from "../../../core/model/code/plugin_protocol.ts";
import type { Outcome } from "../../../core/model/result.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner } from "../registry.ts";
import { requireFunction, type UserObject } from "../user_values.ts";
import { expectRequest, finishRequests, hasPendingRequest } from "./background.ts";
import { checkRegistration, unregister } from "./check_registration.ts";
import { sharedContext } from "./context.ts";
import { calledMods, showDiagnosticsOf } from "./diagnostics.ts";
import { printPanels } from "./panels.ts";

/** Checks what a command's `run` returned, and turns it into slash's form. */
function outcomeOf(returned: unknown, showInTranscript: boolean): Outcome {
  const result = isRecord(returned) ? returned : {};
  if (result.type === "handled") return { type: "handled" };
  if (result.type === "output" && typeof result.output === "string") {
    return { type: "output", output: result.output, success: result.success !== false };
  }
  if (result.type !== "prompt" || typeof result.content !== "string") {
    throw new Error('it must return {type: "prompt", content}, {type: "output", output} or {type: "handled"}');
  }
  if (!showInTranscript) throw new Error("a command with showInTranscript: false cannot return a prompt");
  if (result.systemReminder === false) return { type: "prompt", prompt: result.content };
  return { type: "prompt", prompt: `<system-reminder>\n${result.content}\n</system-reminder>` };
}

function commandContext(owner: Owner, { name, line, words, gap }: CommandCall, signal: AbortSignal): object {
  return {
    ...sharedContext(owner.registry),
    command: name,
    args: line,
    argv: words,
    rawInput: line ? `/${name}${gap}${line}` : `/${name}`,
    signal,
  };
}

/** With an agent, slash waits for a side question before it ends. With none, the question fails, and so must the call. */
async function awaitSideQuestion({ registry }: Owner): Promise<void> {
  if (registry.environment.hasConversation) expectRequest();
  else if (hasPendingRequest()) await finishRequests();
}

/** Waits for the side questions of the commands that have returned, and shows what they have put in panels. */
export async function finishSideQuestions(): Promise<void> {
  try {
    await finishRequests();
  } finally {
    calledMods.forEach(printPanels);
  }
}

/** `letta.commands.register`. */
export function registerCommand(owner: Owner, definition: UserObject): Unregister {
  const name = checkRegistration(owner, "commands", definition);
  const run = requireFunction(definition.run, `run of the command "${name}"`);
  if (BUILT_INS.has(name)) {
    owner.warn(`/${name} is built in, so a mod cannot take that id`);
    return () => {};
  }
  const showInTranscript = definition.showInTranscript !== false;
  owner.host.commands.add(owner, name, {
    name,
    description: String(definition.description),
    hint: typeof definition.args === "string" && definition.args ? definition.args : null,
    seconds: LIMITS.modSeconds,
    runWhenBusy: definition.runWhenBusy === true,
    showInTranscript,
    async run(call, turn) {
      showDiagnosticsOf(owner);
      try {
        const returned = await run.call(definition, commandContext(owner, call, turn.signal));
        const outcome = outcomeOf(returned, showInTranscript);
        if (outcome.type === "handled") await awaitSideQuestion(owner);
        return outcome;
      } finally {
        printPanels(owner);
      }
    },
  });
  return () => unregister(owner, "commands", name);
}
