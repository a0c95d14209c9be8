import { MOD_COMMAND_ID } from "../../../core/model/plugin_protocol.ts";
import type { Owner } from "../registry.ts";
import type { UserObject } from "../user_values.ts";

const NAME_RULES = {
  commands: { key: "id", label: "command id", pattern: MOD_COMMAND_ID },
  tools: { key: "name", label: "tool name", pattern: /^[a-zA-Z0-9_-]{1,64}$/ },
};

/**
 * Returns the name of a command or tool that a mod wants to register. Like Letta, it throws if the name is malformed or
 * taken, or if there is no description.
 */
export function checkRegistration(owner: Owner, kind: "commands" | "tools", definition: UserObject): string {
  const { key, label, pattern } = NAME_RULES[kind];
  const name = definition[key];
  if (typeof name !== "string" || !pattern.test(name)) {
    throw new Error(`the ${label} "${name}" does not match ${pattern.source}`);
  }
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
