import type { Asking } from "../../base/questions.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { Menus } from "../../catalog/seen_by.ts";
import { type Entry, nativeBehaviourOf } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import type { NativeBehaviour } from "../../model/native_behaviour.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A host that sees a file, and what it does with files of that kind. */
export interface Viewer {
  readonly title: string;
  readonly native: NativeBehaviour;
}

/** Says which hosts see a file. That takes some work, so a rule asks only once it has found a fault. */
export class Viewers {
  private readonly menus: Menus;

  constructor(catalog: Catalog, private readonly hosts: readonly Host[], workspace: Workspace) {
    this.menus = new Menus(catalog, hosts, workspace);
  }

  /** The file's own host comes first, and counts wherever the file lies. */
  *of(entry: Entry): Asking<Viewer[]> {
    const ids = yield* this.menus.seenBy(entry);
    const others = this.hosts.filter((host) => host !== entry.host && ids.includes(host.id));
    return [entry.host, ...others].map((host) => ({
      title: host.title,
      native: nativeBehaviourOf({ ...entry, host }),
    }));
  }
}
