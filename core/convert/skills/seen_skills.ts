import { Failure } from "../../base/failure.ts";
import type { Asking } from "../../base/questions.ts";
import { isSameText } from "../../base/spelling.ts";
import { type Catalog, everyEntry } from "../../catalog/catalog.ts";
import { type Entry, recordedSource } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import { holds } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { originalNamedIn } from "../copies/existing_copy.ts";
import { fileFor, forSkills, placeToWrite } from "../destination.ts";
import type { Converted } from "../draft/convert_command.ts";
import { skillNameFor } from "../names.ts";

/** The skills that a host sees without a copy: in its own folders, and in those of other hosts that it reads. */
export class SeenSkills {
  readonly #byRealPath: ReadonlyMap<string, readonly Entry[]>;
  /** By the composed form of each name. */
  readonly #byName: ReadonlyMap<string, readonly Entry[]>;

  constructor(catalog: Catalog, private readonly host: Host, private readonly workspace: Workspace) {
    const borrowed = host.alsoReads?.(workspace) ?? [];
    const isSeen = (entry: Entry) => entry.host === host || borrowed.some((place) => holds(place, entry.path));
    const skills = everyEntry(catalog).filter((entry) => entry.definition.isSkill && isSeen(entry));
    this.#byRealPath = Map.groupBy(skills, ({ real }) => real);
    this.#byName = Map.groupBy(skills, ({ definition }) => definition.name.normalize());
  }

  #named(name: string): readonly Entry[] {
    return this.#byName.get(name.normalize()) ?? [];
  }

  /** Throws if a copy that is written for another host would take a skill away from this one, by being its namesake. */
  requireNoNamesake(name: string, { path, place }: Converted): void {
    const borrowed = this.host.alsoReads?.(this.workspace) ?? [];
    if (!borrowed.some((each) => holds(each, path))) return;
    const namesake = this.#named(name).find((skill) =>
      skill.path !== path && skill.trustScope.kind === place.trustScope.kind
    );
    if (!namesake) return;
    const problem = `${this.host.title} would see both the copy and ${namesake.source}, and load neither`;
    throw new Failure(`${problem}; move the skill's folder instead`);
  }

  /**
   * Where the host sees this skill, or a copy of it, outside the place that a new copy would take. Throws if the host
   * sees another skill of that name there: given two, Codex loads neither, and other hosts hide one.
   */
  *find(original: Entry, root: string | null): Asking<string | null> {
    // A skill in one project does not serve a user who wants it in all of them.
    const itself = this.#byRealPath.get(original.real)?.find(({ trustScope }) =>
      root !== null || trustScope.kind === "user"
    );
    if (itself) return itself.source;

    const name = skillNameFor(original.definition.name);
    const namesakes = this.#named(name).filter(({ trustScope }) => (trustScope.kind === "user") === (root === null));
    if (!namesakes.length) return null;
    const place = yield* placeToWrite(forSkills(this.host), root, this.workspace);
    const { path } = fileFor(name, place);
    if (namesakes.some((skill) => isSameText(skill.path, path))) return null;
    for (const { definition, path, source } of namesakes) {
      if (definition.text === original.definition.text) return source;
      if (isSameText(yield* originalNamedIn(path), recordedSource(original))) return source;
    }
    throw new Failure(`${this.host.title} already sees another skill called ${name}, at ${namesakes[0]!.source}`);
  }
}
