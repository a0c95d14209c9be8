import type { Owner } from "../registry.ts";
import { asText, propertiesOf, textOfContent, type UserObject } from "../user_values.ts";
import { type CallIds, newCallIds } from "./names.ts";

/** Runs every plugin's hook of one name, in order. A hook answers by changing its arguments, or by throwing. */
export async function runHooks(owner: Owner, name: string, ...values: unknown[]): Promise<void> {
  for (const { value: hook } of owner.host.hooks.all(name)) await hook(...values);
}

function textOfResult(result: UserObject): string | undefined {
  const text = textOfContent(result.content);
  if (text !== null) return text;
  return result.output === undefined ? undefined : asText(result.output);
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
    afterEvent = { ...beforeEvent, status: "completed", result };
  } catch (error) {
    afterEvent = { ...beforeEvent, status: "error", error };
  }
  await runHooks(owner, "execute.after", afterEvent);
  if (afterEvent.status === "error") throw afterEvent.error;

  return await runV1AfterHooks(owner, { ...v1Call, args: beforeEvent.input }, propertiesOf(afterEvent.result));
}
