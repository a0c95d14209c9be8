import { MAIN_CONVERSATION, type ToolCaller } from "../../../core/model/plugin_protocol.ts";
import { cannotAsk } from "../../../core/plugins/tool_rules.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner } from "../registry.ts";
import { isFunction, propertiesOf, requireFunction, type UserObject } from "../user_values.ts";
import { agentIdOf } from "./context.ts";

/** The name under which mods' permissions are kept among the host's hooks. */
const PERMISSION_HOOK = "permission";

/** Letta asks each permission twice about one call: before `tool_start`, and again with the arguments that it left. */
type Phase = "approval" | "execution";

/** `letta.permissions`. */
export function createPermissionsApi(owner: Owner): object {
  const unregisterById = new Map<unknown, Unregister>();
  return {
    register(definition: UserObject): Unregister {
      const check = requireFunction(definition.check, "a permission's check");
      const isEnabled = isFunction(definition.isEnabled) ? definition.isEnabled : () => true;
      const checkIfEnabled = (event: unknown, context: unknown) =>
        isEnabled(context) ? check.call(definition, event, context) : undefined;
      const unregister = owner.registry.addGuard(owner, PERMISSION_HOOK, checkIfEnabled);
      unregisterById.set(definition.id, unregister);
      return unregister;
    },
    unregister: (id: unknown) => unregisterById.get(id)?.(),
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
