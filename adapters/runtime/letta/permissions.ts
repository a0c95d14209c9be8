import { MAIN_CONVERSATION } from "../../../core/model/code/plugin_protocol.ts";
import type { ToolCaller } from "../../../core/model/code/tool_call.ts";
import { cannotAsk } from "../../../core/plugins/tool_rules.ts";
import { describeError } from "../describe_error.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner } from "../registry.ts";
import { isFunction, propertiesOf, requireFunction, type UserObject } from "../user_values.ts";
import { requireName } from "./check_registration.ts";
import { agentIdOf } from "./context.ts";

/** The name under which mods' permissions are kept among the host's hooks. */
const PERMISSION_HOOK = "permission";

/** Letta asks each permission twice about one call: before `tool_start`, and again with the arguments that it left. */
type Phase = "approval" | "execution";

/** The permissions that are registered, by id. */
const permissions = new Map<string, { readonly owner: Owner; readonly remove: Unregister }>();

/** As in Letta, a permission whose `isEnabled` throws is passed over. */
function isEnabled(owner: Owner, definition: UserObject, context: unknown): boolean {
  try {
    return !isFunction(definition.isEnabled) || Boolean(definition.isEnabled(context) ?? true);
  } catch (error) {
    const cause = describeError(error, owner.registry.environment, owner.file.source);
    owner.registry.note(`the permission "${definition.id}" is passed over, since its isEnabled failed: ${cause}`);
    return false;
  }
}

function unregisterPermission(owner: Owner, givenId: unknown): void {
  const id = requireName("permissions", givenId);
  const permission = permissions.get(id);
  if (permission?.owner !== owner) return;
  permission.remove();
  permissions.delete(id);
}

function registerPermission(owner: Owner, definition: UserObject): Unregister {
  // A permission that is refused below was still meant to guard tools, so those must not run without it.
  owner.registry.parent("guarding", owner.file.path).catch(() => {});
  const id = requireName("permissions", definition.id);
  const check = requireFunction(definition.check, "a permission's check");
  const holder = permissions.get(id)?.owner;
  if (holder && !holder.failed) {
    const mayReplace = holder.file.isOverridable && !owner.file.isOverridable;
    if (!mayReplace) throw new Error(`the permission id "${id}" is taken by ${holder.file.source}`);
    unregisterPermission(holder, id);
  }
  const checkIfEnabled = (event: unknown, context: unknown) =>
    isEnabled(owner, definition, context) ? check.call(definition, event, context) : undefined;
  permissions.set(id, { owner, remove: owner.host.hooks.add(owner, PERMISSION_HOOK, checkIfEnabled) });
  return () => unregisterPermission(owner, id);
}

/** `letta.permissions`. */
export function createPermissionsApi(owner: Owner): object {
  return {
    register: (definition: UserObject) => registerPermission(owner, definition),
    unregister: (id: unknown) => unregisterPermission(owner, id),
  };
}

/** Throws unless the answer of the permission in the file `source` lets the tool run. */
function requireConsent(answer: unknown, source: string, caller: ToolCaller): void {
  const { decision, reason } = propertiesOf(answer);
  if (decision === "deny") throw new Error(reason ? `${source} denies it: ${reason}` : `${source} denies it`);
  const wantsApproval = decision === "ask" || decision === "alwaysAsk";
  // A user who typed the call has approved it already.
  if (wantsApproval && caller !== "user") throw new Error(cannotAsk(reason ? `${source} (${reason})` : source));
}

/** Throws unless every mod's permissions let the tool run. `context` is the `ctx` that the tool would get. */
export async function requirePermission(
  owner: Owner,
  toolName: string,
  phase: Phase,
  caller: ToolCaller,
  context: UserObject,
): Promise<void> {
  const { cwd } = owner.registry.environment;
  const event = {
    toolName,
    args: context.args,
    toolCallId: context.toolCallId,
    agentId: agentIdOf(owner.registry),
    conversationId: MAIN_CONVERSATION,
    cwd,
    workingDirectory: cwd,
    permissionMode: null,
  };
  for (const { owner: author, value: check } of owner.host.hooks.all(PERMISSION_HOOK)) {
    const answer = await check({ ...event, phase }, context);
    requireConsent(answer, author.file.source, caller);
  }
}
