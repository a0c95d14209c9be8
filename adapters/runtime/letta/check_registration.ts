import { MOD_COMMAND_ID } from "../../../core/model/code/plugin_protocol.ts";
import type { Owner } from "../registry.ts";
import type { UserObject } from "../user_values.ts";

const NAME_RULES = {
  commands: { key: "id", label: "command id", pattern: MOD_COMMAND_ID },
  tools: { key: "name", label: "tool name", pattern: /^[a-zA-Z0-9_-]{1,64}$/ },
  permissions: { key: "id", label: "permission id", pattern: MOD_COMMAND_ID },
};

type Kind = keyof typeof NAME_RULES;

/** Returns the name, and throws if it is malformed. */
export function requireName(kind: Kind, name: unknown): string {
  const { label, pattern } = NAME_RULES[kind];
  if (typeof name === "string" && pattern.test(name)) return name;
  throw new Error(`the ${label} "${name}" does not match ${pattern.source}`);
}

/** Removes a mod's own command or tool. As in Letta, what that had replaced does not come back. */
export function unregister(owner: Owner, kind: "commands" | "tools", givenName: unknown): void {
  const name = requireName(kind, givenName);
  const registrations = owner.host[kind];
  if (registrations.get(name)?.owner !== owner) return;
  registrations.unregister(owner, name);
  if (registrations.get(name)) registrations.add(owner, name, null);
}

/**
 * Returns the name of a command or tool that a mod wants to register. Like Letta, it throws if the name is malformed or
 * taken, or if there is no description.
 */
export function checkRegistration(owner: Owner, kind: "commands" | "tools", definition: UserObject): string {
  const { key, label } = NAME_RULES[kind];
  const name = requireName(kind, definition[key]);
  if (typeof definition.description !== "string" || !definition.description.trim()) {
    throw new Error(`the ${label} "${name}" needs a description`);
  }
  const holder = owner.host[kind].get(name)?.owner.file;
  const mayReplace = definition.override === true || (holder?.isOverridable && !owner.file.isOverridable);
  if (holder && !mayReplace) {
    throw new Error(`the ${label} "${name}" is taken by ${holder.source}; set override: true to replace it`);
  }
  return name;
}
