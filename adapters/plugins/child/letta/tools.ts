import { isRecord } from "../../../../core/base/is_record.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner, ToolCallControls } from "../registry.ts";
import { schemaOf } from "../schema/schema_of.ts";
import {
  asText,
  isTextPart,
  requireFunction,
  textOfContent,
  type UserFunction,
  type UserObject,
} from "../user_values.ts";
import { checkRegistration } from "./check_registration.ts";
import { sharedContext } from "./context.ts";
import { showDiagnosticsOf } from "./diagnostics.ts";
import { printPanels } from "./panels.ts";
import { requirePermission } from "./permissions.ts";
import { endTool, outcomeOfRun, startTool } from "./tool_events.ts";

/** The text of what a tool returned. If the result says that the tool failed, the text is thrown as an error. */
function textOfResult(returned: unknown): string {
  const result: UserObject = isRecord(returned) ? returned : { content: returned };
  // A list with no text part in it is data, and is shown as JSON.
  const isData = Array.isArray(result.content) && !result.content.some(isTextPart);
  const contentText = isData ? null : textOfContent(result.content);
  const text = contentText ?? asText(result.output ?? returned);
  if (result.status === "error" || result.isError === true || result.success === false) throw new Error(text);
  return text;
}

function toolContext(owner: Owner, args: unknown, turn: ToolCallControls): UserObject {
  return {
    ...sharedContext(owner.registry),
    args,
    signal: turn.signal,
    toolCallId: crypto.randomUUID(),
    secret: (variable: string) => Promise.resolve(Deno.env.get(variable) ?? null),
    onOutput: (text: string) => turn.progress({ kind: "note", text: text.trimEnd() }),
  };
}

/** Runs a tool between its two events, if the permissions allow it, and returns its text. */
async function runWithEvents(
  owner: Owner,
  toolName: string,
  run: UserFunction,
  givenArgs: unknown,
  turn: ToolCallControls,
): Promise<string> {
  const given = toolContext(owner, givenArgs, turn);
  const { toolCallId } = given;
  await requirePermission(owner, toolName, "approval", turn.caller, given);

  const { args, outcome: supplied } = await startTool(owner.registry, { toolName, toolCallId, args: givenArgs }, turn);
  const context = { ...given, args };
  if (!supplied) await requirePermission(owner, toolName, "execution", turn.caller, context);

  const outcome = supplied ?? await outcomeOfRun(async () => textOfResult(await run(context)));
  return await endTool(owner.registry, { toolName, toolCallId, args }, outcome, turn);
}

/** `letta.tools.register`. */
export function registerTool(owner: Owner, definition: UserObject): Unregister {
  const { tools } = owner.host;
  const name = checkRegistration(owner, "tools", definition);
  const run = requireFunction(definition.run, `run of the tool "${name}"`);
  return tools.add(owner, name, {
    name,
    path: [name],
    description: String(definition.description),
    input: schemaOf(definition.parameters),
    output: null,
    codemode: true,
    isEdit: tools.get(name) !== undefined,
    async run(args, turn) {
      showDiagnosticsOf(owner);
      try {
        const text = await runWithEvents(owner, name, run.bind(definition), args, turn);
        return { text, value: text };
      } finally {
        printPanels(owner);
      }
    },
  });
}
