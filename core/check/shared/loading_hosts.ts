import type { Asking } from "../../base/questions.ts";
import { nativeBehaviourOf } from "../../model/entry.ts";
import type { NativeBehaviour } from "../../model/native_behaviour.ts";
import type { DefinitionContext } from "../rule.ts";

/** A host that loads a file, and what that host does with files of the kind. */
export interface LoadingHost extends NativeBehaviour {
  readonly title: string;
}

/**
 * The hosts that load a command's file. The file's own host comes first, and counts wherever the file lies. Finding
 * the others takes some work, so a rule asks only once there is a fault.
 */
export function* hostsThatLoad({ entry, menus, hosts }: DefinitionContext): Asking<LoadingHost[]> {
  const ids = yield* menus.readBy(entry);
  const others = hosts.filter((host) => host !== entry.host && ids.includes(host.id));
  return [entry.host, ...others].map((host) => ({ title: host.title, ...nativeBehaviourOf({ ...entry, host }) }));
}
