import type { Asking } from "../base/questions.ts";
import type { Host, SkillSwitches } from "../model/host.ts";
import type { FoundDefinition } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Says which skills a host's settings switch off. Each host's settings are read once, and only when a skill is met. */
export class Switches {
  private readonly byHost = new Map<Host, SkillSwitches>();

  constructor(private readonly workspace: Workspace) {}

  /** Why `host` does not offer a command, or null if nothing switches it off there. */
  *reasonOff(found: FoundDefinition, host: Host): Asking<string | null> {
    if (!found.definition.isSkill || !host.skillSwitches) return null;
    const switches = this.byHost.get(host) ?? (yield* host.skillSwitches(this.workspace));
    this.byHost.set(host, switches);
    return switches(found);
  }
}
