import { answer } from "./adapters/answer.ts";
import { endWithShim } from "./adapters/process/launch/end_with_shim.ts";
import { restoreEnvironment } from "./adapters/process/launch/environment.ts";
import { finish } from "./adapters/process/exit.ts";
import { canRedraw, print } from "./adapters/terminal/output.ts";
import type { Context } from "./commands/pipeline/context.ts";
import { noteHiddenCommand } from "./commands/pipeline/hidden_command.ts";
import { startCall } from "./commands/pipeline/start.ts";
import { run } from "./commands/run.ts";
import { VERSION } from "./core/base/version.ts";
import { splitOperands } from "./core/catalog/find_command.ts";
import { type Call, parseCall, requireOperands } from "./core/cli/parse/parse_call.ts";
import { CHILD_FLAG } from "./core/model/code/plugin_protocol.ts";
import type { Verb } from "./core/model/verb_names.ts";

/** Does what a verb says, and may give an exit status. */
type Action = (call: Call, context: Context) => number | void | Promise<number | void>;

// Every verb but the commonest is loaded only when it is called.
const ACTIONS: Record<Verb, () => Action | Promise<Action>> = {
  run: () => run,
  list: async () => (await import("./commands/list.ts")).list,
  show: async () => (await import("./commands/show.ts")).show,
  check: async () => (await import("./commands/check.ts")).check,
  new: async () => (await import("./commands/new.ts")).create,
  convert: async () => (await import("./commands/convert/convert.ts")).convert,
  tool: async () => (await import("./commands/tool.ts")).tool,
  mcp: async () => (await import("./commands/mcp/mcp.ts")).mcp,
  chat: async () => (await import("./commands/chat/chat.ts")).chat,
  completions: async () => (await import("./commands/completions.ts")).completions,
  trust: async () => (await import("./commands/trust.ts")).trust,
  help: async () => (await import("./commands/help.ts")).help,
};

async function actionFor({ verb, options, operands }: Call): Promise<Action> {
  if (options.help) return await ACTIONS.help();
  if (options.doctor) return (await import("./commands/doctor.ts")).doctor;
  if (verb || operands.length) return await ACTIONS[verb ?? "run"]();
  const canPick = Deno.stdin.isTerminal() && canRedraw(Deno.stderr) && !options.all;
  return canPick ? (await import("./commands/pick.ts")).pick : await ACTIONS.list();
}

async function dispatch(call: Call): Promise<number | void> {
  const { options } = call;
  if (options.version) return print(`slash ${VERSION}`);
  const context = await startCall(options);
  if (call.verb === "tool" && !options.help) {
    await (await import("./commands/pipeline/plugins/head_start.ts")).prepareForAll(context);
  }
  // These verbs read every command anyway, and make the note as they do.
  const readsAll = call.verb === "list" || call.verb === "check" ||
    ((call.verb === "show" || call.verb === "convert") && !options.help);
  if (!readsAll) await answer(noteHiddenCommand(call, context), context);
  if (!options.help) requireOperands(call);
  const action = await actionFor(call);
  return await action(call, context);
}

/** The name of the command that a call runs, for a message that names a chain of calls. */
function calledName(call: Call | undefined): string | undefined {
  return call && (call.verb ?? "run") === "run" ? splitOperands(call.operands, false).name : undefined;
}

/** Does what the command line says, and gives the exit status. */
async function runProgram(): Promise<number> {
  let call: Call | undefined;
  try {
    restoreEnvironment();
    endWithShim();
    if (Deno.args[0] === CHILD_FLAG) {
      const { serve } = await import("./adapters/runtime/main.ts");
      await serve(Deno.args[1]!);
      return 0;
    }
    call = parseCall(Deno.args);
    if (Deno.build.os === "windows") {
      call = await (await import("./commands/pipeline/windows_call.ts")).fromWindowsShell(call);
    }
    return await dispatch(call) ?? 0;
  } catch (error) {
    const { reportFailure } = await import("./commands/pipeline/report_failure.ts");
    return reportFailure(error, calledName(call));
  }
}

export async function main(): Promise<never> {
  return finish(await runProgram());
}

if (import.meta.main) await main();
