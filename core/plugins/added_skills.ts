// Plugins can add folders of skills, which are known only once the code has run. So such a skill answers to a name
// only if no file, built-in or command in code does.
import { isInside, resolvePath } from "../base/paths.ts";
import type { Asking } from "../base/questions.ts";
import { BUILT_INS } from "../catalog/built_ins.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { type CommandFiles, joinFiles } from "../catalog/read/command_files.ts";
import { readPlace } from "../catalog/read/read_place.ts";
import { Switches } from "../catalog/switches.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { withOwnSkill } from "../model/own_skill.ts";
import type { Place } from "../model/place.ts";
import type { Inventory, SkillFolder } from "../model/code/plugin_protocol.ts";
import { projectScope, type Workspace } from "../workspace/workspace.ts";

function folderOf({ path: written, file }: SkillFolder, workspace: Workspace): Omit<Place, "read"> {
  const { root, project, kind } = file.trustScope;
  const path = resolvePath(root, written, workspace.home);
  // A folder in the project is the project's, even if one of the user's own plugins names it.
  const leadsIntoProject = kind === "user" && isInside(project, path) && !isInside(project, workspace.home);
  const trustScope = leadsIntoProject ? projectScope(workspace, root) : file.trustScope;
  return { path, trustScope, origin: file.origin, distance: Infinity };
}

/** The skills that plugins have added, less those that are switched off or whose name is taken in code. */
export function* readAddedSkills(code: Inventory, hosts: readonly Host[], workspace: Workspace): Asking<CommandFiles> {
  const switches = new Switches(workspace);
  const taken = new Set([...BUILT_INS.keys(), ...code.commands.map(({ name }) => nameKey(name))]);
  const parts: CommandFiles[] = [];
  for (const folder of code.skillFolders) {
    const host = hosts.find(({ id }) => id === folder.file.host);
    if (!host?.code?.addedSkills) continue;
    const found: CommandFiles[] = [];
    for (const place of withOwnSkill({ ...folderOf(folder, workspace), ...host.code.addedSkills })) {
      found.push(yield* readPlace({ host, place, workspace }));
    }
    const files = joinFiles(found);
    const entries: Entry[] = [];
    for (const entry of files.entries) {
      if (taken.has(nameKey(entry.definition.name))) continue;
      if (!(yield* switches.reasonOff(entry, host))) entries.push(entry);
    }
    parts.push({ ...files, entries });
  }
  return joinFiles(parts);
}

/** The added skill that has this name, or else this alias. */
export function findAddedSkill({ entries }: CommandFiles, name: string): Entry | undefined {
  const isWanted = (other: string) => nameKey(other) === nameKey(name);
  const named = entries.find(({ definition }) => isWanted(definition.name));
  return named ?? entries.find(({ definition }) => definition.aliases?.some(isWanted));
}

/** The folder in which `readAddedSkills` found this skill. */
export function folderOfSkill(skill: Entry, { skillFolders }: Inventory, workspace: Workspace): SkillFolder {
  return skillFolders.find((folder) => isInside(folderOf(folder, workspace).path, skill.path))!;
}

/** A catalog with the added skills after all that it had. */
export function withAddedSkills(catalog: Catalog, added: CommandFiles): Catalog {
  if (!added.entries.length && !added.unreadable.length) return catalog;
  const knownFiles = new Set(catalog.entries.map(({ real }) => real));
  const entries = added.entries.filter(({ real }) => !knownFiles.has(real));
  const winners = new Map(catalog.winners);
  for (const entry of entries) {
    const key = nameKey(entry.definition.name);
    if (!winners.has(key)) winners.set(key, entry);
  }
  return { ...catalog, ...joinFiles([catalog, { ...added, entries }]), winners };
}
