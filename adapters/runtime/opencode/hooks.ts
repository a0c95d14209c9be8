import type { Unregister } from "../registrations.ts";
import type { Owner } from "../registry.ts";
import { propertiesOf, textOfContent, type UserFunction, type UserObject } from "../user_values.ts";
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

/** These hooks of version 1 see a result as text. If they change the text, it becomes the result's content. */
async function runV1AfterHooks(owner: Owner, call: object, result: UserObject): Promise<UserObject> {
  const text = textOfResult(result);
  const editable = {
    title: result.title ?? "",
    output: text,
    metadata: result.metadata ?? {},
    attachments: result.attachments,
  };
  await runHooks(owner, "tool.execute.after", call, editable);
  return editable.output === text ? result : { ...result, content: editable.output };
}

/**
 * Runs a tool between the hooks of both versions of the plugin API, so that a hook that guards tools covers all of them,
 * whichever version each was written for. The result is in the shape of version 2: `{content, output, metadata}`.
 */
export async function runWithHooks(
  owner: Owner,
  tool: string,
  input: unknown,
  execute: (input: unknown, ids: CallIds) => Promise<UserObject>,
): Promise<UserObject> {
  const ids = newCallIds(owner);
  const v1Call = { tool, sessionID: ids.sessionID, callID: ids.id };
  const v1Input = { args: input };
  await runHooks(owner, "tool.execute.before", v1Call, v1Input);

  const beforeEvent = { ...ids, tool, input: v1Input.args };
  await runHooks(owner, "execute.before", beforeEvent);

  let afterEvent: UserObject;
  try {
    const result = await execute(beforeEvent.input, ids);
    afterEvent = { ...beforeEvent, status: "completed", result: { ...result, content: partsOf(result) } };
  } catch (error) {
    afterEvent = { ...beforeEvent, status: "error", error };
  }
  await runHooks(owner, "execute.after", afterEvent);
  if (afterEvent.status === "error") throw afterEvent.error;

  return await runV1AfterHooks(owner, { ...v1Call, args: beforeEvent.input }, propertiesOf(afterEvent.result));
}
