import { answer } from "../../../adapters/answer.ts";
import type { Catalog } from "../../../core/catalog/catalog.ts";
import type { Entry } from "../../../core/model/entry.ts";
import type { Inventory } from "../../../core/model/plugin_protocol.ts";
import { findAddedSkill, readAddedSkills, withAddedSkills } from "../../../core/plugins/added_skills.ts";
import type { Context } from "../context.ts";

/** Adds the skills that plugins have added to a catalog. */
export async function addSkillsOf(code: Inventory, catalog: Catalog, context: Context): Promise<Catalog> {
  if (!code.skillFolders.length) return catalog;
  return withAddedSkills(catalog, await answer(readAddedSkills(code, context.hosts, context.workspace), context));
}

/** Looks for a name among the skills that plugins have added. */
export async function findSkillOf(code: Inventory, name: string, context: Context): Promise<Entry | undefined> {
  if (!code.skillFolders.length) return undefined;
  return findAddedSkill(await answer(readAddedSkills(code, context.hosts, context.workspace), context), name);
}
