import type { Asking } from "../base/questions.ts";
import type { Host, SkillSwitches } from "../model/host.ts";
import type { FoundDefinition } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Says which skills and commands a host's settings switch off. The settings are read once, and only when one is met. */
export class Switches {
  private readonly byReader = new Map<Host["skillSwitches"], SkillSwitches>();

  constructor(private readonly workspace: Workspace) {}

  /** Why `host` does not offer a command, or null if nothing switches it off there. */
  *reasonOff(found: FoundDefinition, host: Host): Asking<string | null> {
    const read = found.definition.isSkill ? host.skillSwitches : host.commandSwitches;
    if (!read) return null;
    const switches = this.byReader.get(read) ?? (yield* read(this.workspace));
    this.byReader.set(read, switches);
    const reason = switches(found);
    return reason === null || typeof reason === "string" ? reason : yield* reason;
  }
}
