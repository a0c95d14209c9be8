import type { Unregister } from "../registrations.ts";
import type { Owner } from "../registry.ts";
import { isTextPart, propertiesOf, textOfContent, type UserFunction, type UserObject } from "../user_values.ts";
import { type CallIds, newCallIds } from "./names.ts";

const BEFORE_HOOKS = ["execute.before", "tool.execute.before"];
const AFTER_HOOKS = ["execute.after", "tool.execute.after"];

/** Registers a hook of either version of the API. */
export function addHook(owner: Owner, name: string, hook: UserFunction): Unregister {
  const isGuard = [...BEFORE_HOOKS, ...AFTER_HOOKS].includes(name);
  return isGuard ? owner.registry.addGuard(owner, name, hook) : owner.host.hooks.add(owner, name, hook);
}

/** Whether any plugin has a hook that may change a tool's result. */
export function hasAfterHook(owner: Owner): boolean {
  return AFTER_HOOKS.some((name) => owner.host.hooks.all(name).length > 0);
}

/** Runs every plugin's hook of one name, in order. A hook answers by changing its arguments, or by throwing. */
export async function runHooks(owner: Owner, name: string, ...values: unknown[]): Promise<void> {
  for (const { value: hook } of owner.host.hooks.all(name)) await hook(...values);
}

/** A result's content as parts. Where it has none, its output stands in for it. */
function partsOf({ content, output = "" }: UserObject): unknown[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  if (Array.isArray(content) && content.length) return [...content];
  return [{ type: "text", text: typeof output === "string" ? output : JSON.stringify(output) }];
}

/** The text that a model sees of a result. */
export function textOfResult(result: UserObject): string {
  return textOfContent(partsOf(result))!;
}

/** These hooks of version 1 see a result as text. If they change the text, it replaces all of the result's texts. */
async function runV1AfterHooks(owner: Owner, call: object, result: UserObject): Promise<UserObject> {
  const text = textOfResult(result);
  const editable = {
    title: result.title ?? "",
    output: text,
    metadata: result.metadata ?? {},
    attachments: result.attachments,
  };
  await runHooks(owner, "tool.execute.after", call, editable);
  const edited = { ...result, attachments: editable.attachments };
  if (editable.output === text) return edited;
  const files = partsOf(result).filter((part) => !isTextPart(part));
  return { ...edited, content: [{ type: "text", text: editable.output }, ...files] };
}

/** A call of a tool, as version 2's hooks see it. */
interface ToolCall extends CallIds {
  readonly tool: string;
  readonly input: unknown;
}

/** Runs a call between version 2's hooks. The first may change its tool and input, and the second its result or error. */
export async function runV2Hooks(
  owner: Owner,
  call: ToolCall,
  execute: (call: ToolCall) => Promise<UserObject>,
  { keepsTool = false } = {},
): Promise<{ call: ToolCall; result: UserObject }> {
  const beforeEvent = { ...call };
  await runHooks(owner, "execute.before", beforeEvent);
  const finalCall = { ...call, tool: keepsTool ? call.tool : beforeEvent.tool, input: beforeEvent.input };

  let result: UserObject;
  try {
    result = await execute(finalCall);
  } catch (error) {
    const failedEvent = { ...finalCall, status: "error", error };
    await runHooks(owner, "execute.after", failedEvent);
    throw failedEvent.error;
  }
  const afterEvent = { ...finalCall, status: "completed", result: { ...result, content: partsOf(result) } };
  await runHooks(owner, "execute.after", afterEvent);
  return { call: finalCall, result: propertiesOf(afterEvent.result) };
}

type Execute = (input: unknown, ids: CallIds) => Promise<UserObject>;

interface HookOptions {
  /** Whether a hook's choice of another tool is ignored, as it is for a script's calls. */
  readonly keepsTool?: boolean;
  /** Finds the tool that a hook chose in place of the one that was called. */
  readonly findOther?: (name: string) => Promise<Execute>;
}

/**
 * Runs a tool between the hooks of both versions of the plugin API, so that a hook that guards tools covers all of them,
 * whichever version each was written for. The result is in the shape of version 2: `{content, output, metadata}`.
 */
export async function runWithHooks(
  owner: Owner,
  tool: string,
  input: unknown,
  execute: Execute,
  { keepsTool, findOther }: HookOptions = {},
): Promise<UserObject> {
  const ids = newCallIds(owner);
  const v1CallOf = (name: string) => ({ tool: name, sessionID: ids.sessionID, callID: ids.id });

  async function runV1BeforeHooks(name: string, args: unknown): Promise<unknown> {
    // As in OpenCode, only an edit in place counts.
    await runHooks(owner, "tool.execute.before", v1CallOf(name), { args });
    return args;
  }

  async function executeChosen(chosen: ToolCall): Promise<UserObject> {
    if (chosen.tool === tool) return await execute(chosen.input, ids);
    if (!findOther) throw new Error(`a hook chose the tool ${chosen.tool}, which cannot stand in for one of version 1`);
    const executeOther = await findOther(chosen.tool);
    return await executeOther(await runV1BeforeHooks(chosen.tool, chosen.input), ids);
  }

  const given = { ...ids, tool, input: await runV1BeforeHooks(tool, input) };
  const { call, result } = await runV2Hooks(owner, given, executeChosen, { keepsTool });
  return await runV1AfterHooks(owner, { ...v1CallOf(call.tool), args: call.input }, result);
}
