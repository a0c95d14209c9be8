import { messageOf } from "../../../core/base/failure.ts";
import { isRecord } from "../../../core/base/is_record.ts";
import type { Progress } from "../../../core/model/code/plugin_protocol.ts";
import type { ToolFile } from "../../../core/model/code/tool_call.ts";
import { cannotAsk } from "../../../core/plugins/tool_rules.ts";
import { describeError } from "../describe_error.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner, ToolCallControls } from "../registry.ts";
import { schemaOf } from "../schema/schema_of.ts";
import { isFunction, requireFunction, type UserFunction, type UserObject } from "../user_values.ts";
import { checkRegistration, unregister } from "./check_registration.ts";
import { sharedContext } from "./context.ts";
import { showDiagnosticsOf } from "./diagnostics.ts";
import { emit } from "./events.ts";
import { printPanels } from "./panels.ts";
import { requirePermission } from "./permissions.ts";
import { blankSecrets, blankSecretsInError, readSecret } from "./secrets.ts";
import { imagesOfResult, isFailedResult, textOfResult } from "./tool_result.ts";

const APPROVAL_POLICIES: readonly unknown[] = [undefined, "auto", "ask", "alwaysAsk"];

/** How a call of a tool ended, in Letta's form. */
interface ToolOutcome {
  readonly status: "success" | "error";
  readonly output: string;
  readonly files?: readonly ToolFile[];
  /** What the tool threw, which knows its file and line. */
  readonly thrown?: unknown;
}

function isOutcome(value: unknown): value is ToolOutcome {
  if (!isRecord(value) || typeof value.output !== "string") return false;
  return value.status === "success" || value.status === "error";
}

/** The first outcome that a handler of an event gave in place of the tool's own. */
function suppliedOutcome(answers: readonly { readonly answer: UserObject }[]): ToolOutcome | undefined {
  const outcome = answers.map(({ answer }) => answer.result).find(isOutcome);
  return outcome && { status: outcome.status, output: outcome.output };
}

async function outcomeOfRun(run: () => Promise<unknown>): Promise<ToolOutcome> {
  try {
    const returned = await run();
    const status = isFailedResult(returned) ? "error" : "success";
    return { status, output: textOfResult(returned), files: imagesOfResult(returned) };
  } catch (thrown) {
    return { status: "error", output: messageOf(thrown), thrown };
  }
}

function toolContext(owner: Owner, args: unknown, turn: ToolCallControls): UserObject {
  return {
    ...sharedContext(owner.registry),
    args,
    signal: turn.signal,
    toolCallId: crypto.randomUUID(),
    secret: readSecret,
    onOutput: (text: string) => turn.progress({ kind: "note", text: text.trimEnd() }),
  };
}

/** Runs a tool between its two events, if the permissions allow it, and returns its outcome. A failure is thrown. */
async function runWithEvents(
  owner: Owner,
  toolName: string,
  run: UserFunction,
  givenArgs: unknown,
  turn: ToolCallControls,
): Promise<ToolOutcome> {
  const given = toolContext(owner, givenArgs, turn);
  const call = { toolName, toolCallId: given.toolCallId, args: givenArgs };
  await requirePermission(owner, toolName, "approval", turn.caller, given);

  const editable = { key: "args", isValid: isRecord };
  const started = await emit(owner.registry, { name: "tool_start", fields: call, editable }, turn);
  const context = { ...given, args: started.event.args };
  // A denial at this stage is the call's outcome, and so the handlers of `tool_end` hear of it.
  async function runIfPermitted(): Promise<unknown> {
    await requirePermission(owner, toolName, "execution", turn.caller, context);
    return await run(context);
  }
  const { status, output, files, thrown } = suppliedOutcome(started.answers) ?? await outcomeOfRun(runIfPermitted);

  const fields = { ...call, args: started.event.args, status, output: blankSecrets(output) };
  const ended = await emit(owner.registry, { name: "tool_end", fields }, turn);
  const final = suppliedOutcome(ended.answers) ?? { status, output: fields.output, files, thrown };
  if (final.status === "error") throw final.thrown ?? new Error(final.output);
  return final;
}

/** As in Letta, a tool whose `isEnabled` throws is not enabled. */
async function isEnabled(owner: Owner, definition: UserObject): Promise<boolean> {
  if (!isFunction(definition.isEnabled)) return true;
  try {
    return Boolean(await definition.isEnabled(sharedContext(owner.registry)) ?? true);
  } catch (error) {
    owner.registry.note(`isEnabled failed: ${describeError(error, owner.registry.environment, owner.file.source)}`);
    return false;
  }
}

async function refusalOf(owner: Owner, definition: UserObject): Promise<string | null> {
  const { source } = owner.file;
  if (!await isEnabled(owner, definition)) return `${source} has not enabled it`;
  // The policy "ask" is the default, and is left to the client, which approves calls in its own way.
  return definition.approvalPolicy === "alwaysAsk" ? cannotAsk(source) : null;
}

/** `letta.tools.register`. */
export function registerTool(owner: Owner, definition: UserObject): Unregister {
  const { tools } = owner.host;
  const name = checkRegistration(owner, "tools", definition);
  const run = requireFunction(definition.run, `run of the tool "${name}"`);
  if (!APPROVAL_POLICIES.includes(definition.approvalPolicy)) {
    throw new Error(`the approvalPolicy of the tool "${name}" must be "auto", "ask" or "alwaysAsk"`);
  }
  const { parameters } = definition;
  if (parameters && !(isRecord(parameters) && (parameters.type ?? "object") === "object")) {
    throw new Error(`the parameters of the tool "${name}" must be the JSON Schema of an object`);
  }
  tools.add(owner, name, {
    name,
    path: [name],
    description: String(definition.description),
    input: schemaOf(parameters),
    output: null,
    codemode: true,
    isEdit: tools.get(name) !== undefined,
    refusal: () => refusalOf(owner, definition),
    async run(args, turn) {
      showDiagnosticsOf(owner);
      const progress = ({ kind, text }: Progress) => turn.progress({ kind, text: blankSecrets(text) });
      try {
        const { output, files } = await runWithEvents(owner, name, run.bind(definition), args, { ...turn, progress });
        const text = blankSecrets(output);
        return { text, value: text, files: files?.map((file) => ({ ...file, url: blankSecrets(file.url) })) };
      } catch (error) {
        throw blankSecretsInError(error);
      } finally {
        printPanels(owner);
      }
    },
  });
  return () => unregister(owner, "tools", name);
}
