// Builders for the records that hosts keep of what is installed. Paths are those of the in-memory world unless `home` is given.
import { readCatalog } from "../../core/catalog/catalog.ts";
import { findEntry } from "../../core/catalog/find_entry.ts";
import { rowsOf } from "../../core/catalog/rows.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import { inMemory, WORKSPACE } from "./in_memory.ts";

export const skill = (name, body = "Go", more = "") =>
  `---\nname: ${name}\ndescription: About ${name}\n${more}---\n${body}`;

/** The same files, with their paths below a folder. */
export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

export const cacheOf = (name, home = "/home") => `${home}/.claude/plugins/cache/acme/${name}/1.0.0`;

/** Claude Code with these plugins installed from one marketplace. Each has `files`, and may change its `record`. */
export function claudePlugins(plugins, { home = "/home", settings = {} } = {}) {
  const files = {};
  const records = {};
  const enabledPlugins = {};
  for (const [name, { files: own, manifest = { name }, record, enabled = true }] of Object.entries(plugins)) {
    Object.assign(
      files,
      under(cacheOf(name, home), { ...manifest && { ".claude-plugin/plugin.json": manifest }, ...own }),
    );
    records[`${name}@acme`] = [{ scope: "user", installPath: cacheOf(name, home), ...record }];
    if (enabled !== null) enabledPlugins[`${name}@acme`] = enabled;
  }
  return {
    ...files,
    [`${home}/.claude/plugins/installed_plugins.json`]: { version: 2, plugins: records },
    [`${home}/.claude/settings.json`]: { enabledPlugins, ...settings },
  };
}

/** What slash makes of some files: its rows by name, less the built-ins, and the warnings of listing them. */
export async function listing(files, { workspace = WORKSPACE, ...options } = {}) {
  const world = inMemory(files, options);
  const catalog = await world.answer(readCatalog(HOSTS, workspace, true));
  const rows = (await world.answer(rowsOf(catalog, [], HOSTS, workspace))).filter(({ scope }) => scope !== "builtin");
  return {
    rows,
    names: rows.filter(({ status }) => !status).map(({ name }) => name),
    row: (name) => rows.find((row) => row.name === name),
    warnings: [...new Set(world.warnings)],
    find: async (name) => (await world.answer(findEntry(name, HOSTS, workspace))).entry,
    expand: (name, input = "") => world.expand(input, { name, workspace }),
    planOf: (name) => world.planOf("", { name, workspace }),
  };
}
