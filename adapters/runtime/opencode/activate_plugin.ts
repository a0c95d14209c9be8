import { isRecord } from "../../../core/base/is_record.ts";
import { isSwitchedOff } from "../../../core/hosts/opencode/code/plugin_switches.ts";
import type { Owner } from "../registry.ts";
import { isFunction, type UserObject } from "../user_values.ts";
import { activateV1Plugins } from "./v1/plugin.ts";
import { runSetup } from "./v2/context.ts";

/** The file that took each id of a version 2 plugin. */
const ownersById = new Map<string, Owner>();

async function activateV2Plugin(id: string, setup: (context: unknown) => unknown, owner: Owner): Promise<void> {
  const holder = ownersById.get(id);
  if (holder && !holder.failed) {
    owner.warn(`it is left out, since ${holder.file.source} has the id "${id}" too`);
    return;
  }
  ownersById.set(id, owner);
  const dispose = await runSetup(owner, id, setup);
  owner.registry.addDisposer(owner, dispose);
}

/** Activates an OpenCode plugin. Its exports show which version of the plugin API it was written for. */
export async function activatePlugin(exports: UserObject, owner: Owner): Promise<void> {
  const plugin = isRecord(exports.default) ? exports.default : {};
  const id = String(plugin.id ?? owner.file.path);
  if (isSwitchedOff(id, owner.file.switches ?? [])) return;
  if (owner.file.optionsFault) throw new Error(owner.file.optionsFault);

  if (isFunction(plugin.setup)) await activateV2Plugin(id, plugin.setup.bind(plugin), owner);
  else if (plugin.server) await activateV1Plugins([plugin], owner);
  else if (plugin.effect) throw new Error("a plugin with `effect` needs OpenCode's own runtime");
  else await activateV1Plugins(Object.values(exports), owner);
}
