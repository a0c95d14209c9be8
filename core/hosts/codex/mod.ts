import { basename, dirname, join } from "node:path";
import { silently } from "../../base/or_warn.ts";
import { below, resolvePath } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, lazy, list, warn } from "../../base/questions.ts";
import { compareText, matchAt } from "../../base/text.ts";
import { characterCount } from "../../check/shared/skill_fields.ts";
import { type Fields, lenientTextField, locate } from "../../formats/fields.ts";
import type { Violation } from "../../model/finding.ts";
import type { Host, SkillSwitches } from "../../model/host.ts";
import {
  type FoundDefinition,
  type HostFolder,
  type Place,
  placeIn,
  projectAndHome,
  projectFolders,
  type Reader,
} from "../../model/place.ts";
import { LONGEST_NAME } from "../../model/skill_format.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hintOf, MARKDOWN_WRITER, markdownReader } from "../shared/markdown_command.ts";
import {
  CLAUDE_MANIFEST,
  componentsOrDefault,
  defaultComponent,
  installedFolder,
  type Plugin,
  pluginFinder,
  pluginPlace,
  skillPlaces,
  tryPlugin,
  withoutRepeats,
} from "../shared/plugin.ts";
import { type HostRecord, mapAt, mapsIn, readRecord, subfolderNames } from "../shared/records.ts";
import {
  CODEX_POLICY,
  PLAIN_SKILL_WRITER,
  readSkill,
  SKILL_BEHAVIOUR,
  skillFoldersIn,
  skillReader,
  SKILLS,
} from "../shared/skill.ts";
import { CODEX_SKILLS, codexHome, SYSTEM_FOLDER } from "./folders.ts";

// `$$` is matched so that what follows it is no placeholder, and `\$NAME` so that it loses its backslash.
const POSITIONAL: Syntax = {
  placeholders: /\$\$|\$ARGUMENTS|(?<=\\)\$[A-Z]/g,
  hasNames: true,
  meaning: ([raw]) => raw === "$$" ? null : ALL_ARGUMENTS,
  digits: { first: 1 },
};

const NAME = /\$\$|\$(?!ARGUMENTS\b)([A-Z][A-Z\d_]*)/g;

function hasNames(body: string): boolean {
  return [...body.matchAll(NAME)].some(({ 1: name, index }) => name && body[index - 1] !== "\\");
}

/** A name is required unless the hint has it in square brackets, as `LEVEL` is in `SRC=<file> [LEVEL=<short|long>]`. */
function namedSyntax(hint: string): Syntax {
  const bracketed = hint.match(/(?<!=)\[[^\]]*\]?/g) ?? [];
  const optional = new Set(bracketed.flatMap((text) => text.match(/[A-Z][A-Z\d_]*/g) ?? []));
  return {
    hasNames: true,
    namedOnly: true,
    placeholders: NAME,
    meaning: ([, name]) => name ? { slot: { kind: "named", name }, unfilled: optional.has(name) ? "" : null } : null,
  };
}

const read = markdownReader({
  keys: ["argument_hint"],
  dropsJunk: true,
  isVerbatim: true,
  define: ({ fields: { values }, body }) => {
    const hint = hintOf(values.argument_hint) ?? hintOf(values["argument-hint"]);
    return { hint, syntax: () => hasNames(body.text) ? namedSyntax(hint ?? "") : POSITIONAL };
  },
});

/** Codex's own skills can be called, but stay out of the user's list. */
const readOwnSkill: Reader = function* (file, name, workspace) {
  const contents = yield* readSkill(file, name, workspace);
  if (basename(dirname(dirname(file.path))) !== SYSTEM_FOLDER) return contents;
  return { ...contents, definitions: contents.definitions.map((each) => ({ ...each, hidden: true, isBuiltIn: true })) };
};

/** Codex follows a link to a skill's folder, but not one to its file. */
function* skipLinkedFile({ path, real }: FoundDefinition): Asking<Pick<Violation, "message" | "fix"> | null> {
  const siblings = path === real ? [] : yield* list(dirname(path));
  if (!siblings.some(({ name, kind }) => name === basename(path) && kind === "link")) return null;
  return { message: "Codex skips a SKILL.md that is a link", fix: "link the skill's folder instead, or copy the file" };
}

/** Codex no longer reads its custom prompts, so slash is a way to keep them in use. */
function places(workspace: Workspace): Place[] {
  const folders = [...projectFolders(workspace, ".codex"), codexHome(workspace)];
  return [
    ...folders.map((folder) => ({ ...placeIn(folder, "prompts", read, { suffix: ".md" }), isRetired: true })),
    ...folders.map((folder) => placeIn(folder, "skills", readOwnSkill, CODEX_SKILLS)),
  ];
}

const MANIFESTS = [".codex-plugin/plugin.json", CLAUDE_MANIFEST];
/** The manifest of the Agent Plugins format, which beats the others. Its `$schema` tells it from other files of that name. */
const PORTABLE_MANIFEST = "plugin.json";
const PORTABLE_SCHEMA = /^https:\/\/agent-plugins\.org\/schemas\//;
/** Where Codex puts the skills that it makes of a plugin's commands. */
const MIGRATED_COMMANDS = ".codex-plugin/migrated-command-skills";

function readConfiguration({ path }: HostFolder, workspace: Workspace): Asking<HostRecord | null> {
  return readRecord(workspace, below(path, "config.toml"), "what it says of plugins and skills is left out");
}

/** Orders versions by their numbers, so that 1.10.0 comes after 1.9.0, and a release after its pre-releases. */
function compareVersions(a: string, b: string): number {
  const sortKey = (version: string) => `${version.replace(/\d+/g, (number) => number.padStart(20, "0"))}~`;
  return compareText(sortKey(a), sortKey(b));
}

/** No file records which version is installed. Codex takes `local`, or else the highest. */
function* installedVersion(folder: string): Asking<string | undefined> {
  const versions = yield* subfolderNames(folder);
  return versions.includes("local") ? "local" : versions.sort(compareVersions).at(-1);
}

function* placesInPlugin(plugin: Plugin): Asking<Place[]> {
  const components = [...yield* componentsOrDefault(plugin, "skills"), defaultComponent(plugin, MIGRATED_COMMANDS)];
  const prefix = plugin.name;
  return withoutRepeats(yield* skillPlaces(plugin, components, { ...CODEX_SKILLS, prefix }, skillReader({ prefix })));
}

function* placesInCopy(
  folder: HostFolder,
  name: string,
  off: string | undefined,
  workspace: Workspace,
): Asking<Place[]> {
  const portable = yield* silently(tryPlugin(folder, [PORTABLE_MANIFEST], name, workspace));
  if (portable && PORTABLE_SCHEMA.test(String(portable.manifest?.values.$schema))) {
    const prefix = portable.name;
    const shape = { layout: { ...SKILLS, prefix } };
    return [
      pluginPlace({ ...portable, off, isCopy: true }, below(folder.path, "skills"), skillReader({ prefix }), shape),
    ];
  }
  const plugin = yield* tryPlugin(folder, [...MANIFESTS, ".cursor-plugin/plugin.json"], name, workspace);
  return plugin ? yield* placesInPlugin({ ...plugin, off, isCopy: true }) : [];
}

/** The user's configuration, then those of the project's folders if it is trusted, weakest first. */
function* configurationsInForce(user: HostRecord, workspace: Workspace): Asking<HostRecord[]> {
  const records = [user];
  for (const folder of projectFolders(workspace, ".codex").reverse()) {
    const isThere = yield* inspect(below(folder.path, "config.toml"));
    const record = isThere && (yield* isTrusted(folder.trustScope.owner)) &&
      (yield* readConfiguration(folder, workspace));
    if (record) records.push(record);
  }
  return records;
}

function* installedPlaces(workspace: Workspace): Asking<Place[]> {
  const home = codexHome(workspace);
  const cache = below(home.path, "plugins/cache");
  const user = (yield* inspect(cache)) && (yield* readConfiguration(home, workspace));
  if (!user) return [];
  const records = yield* configurationsInForce(user, workspace);
  const places: Place[] = [];
  for (const id of Object.keys(mapAt(user.values, "plugins"))) {
    const says = (record: HostRecord) => mapAt(mapAt(record.values, "plugins"), id).enabled;
    const last = records.findLast((record) => typeof says(record) === "boolean");
    const off = last && !says(last) ? `its plugin is disabled in ${last.file.source}` : undefined;

    const [, name, marketplace] = /^([^./\\][^/\\]*)@([^./\\][^/\\]*)$/.exec(id) ?? [];
    const version = name && marketplace && (yield* installedVersion(join(cache, marketplace, name)));
    if (!version) {
      if (!off) yield* warn(`${user.file.source}: the folder of ${id} is missing; its skills are left out`);
      continue;
    }
    const isOnByUser = says(user) !== false || !!off;
    const folder = installedFolder(join(cache, marketplace, name, version), isOnByUser, home, workspace);
    places.push(...yield* placesInCopy(folder, name, off, workspace));
  }
  return places;
}

/** `[[skills.config]]` names a skill by the path of its file, or by its name. Only the user's own counts. */
function* skillSwitches(workspace: Workspace): Asking<SkillSwitches> {
  const configuration = yield* readConfiguration(codexHome(workspace), workspace);
  const rules: { name: unknown; real?: string; enabled: unknown }[] = [];
  for (const { name, path, enabled } of mapsIn(mapAt(configuration?.values, "skills").config)) {
    const found = typeof path === "string" ? yield* inspect(resolvePath(workspace.cwd, path, workspace.home)) : null;
    rules.push({ name, real: found?.real, enabled });
  }
  return ({ definition, real }) => {
    const rule = rules.findLast((each) => each.name === definition.name || each.real === real);
    return rule?.enabled === false ? `it is disabled in ${configuration!.file.source}` : null;
  };
}

function rejectLongName(fields: Fields): Violation | null {
  const length = characterCount(lenientTextField(fields, "name") ?? "");
  if (length <= LONGEST_NAME) return null;
  return {
    at: locate(fields, "name"),
    message: `Codex skips a skill whose name has more than ${LONGEST_NAME} characters, and this has ${length}`,
    fix: "shorten the name, and the folder's with it",
  };
}

/** `metadata` with text, a number or a list after it. Parsing the value would load YAML for every listing of skills. */
const METADATA_WITHOUT_MAP = /metadata:(?: +(?![\s{#&*!~]|null\b)|\s*\n *- )/y;

function rejectMetadata(fields: Fields): Violation | null {
  if (!("metadata" in fields.values)) return null;
  const at = locate(fields, "metadata");
  if (!matchAt(METADATA_WITHOUT_MAP, at.file.text, at.offset)) return null;
  return {
    at,
    message: 'Codex skips a skill whose "metadata" is no map',
    fix: 'write indented "key: value" lines below it, or remove it',
  };
}

export const codex: Host = {
  id: "codex",
  title: "Codex",
  hiddenFolders: [".codex"],
  read,
  places,
  installedPlaces,
  pluginAt: pluginFinder(MANIFESTS, placesInPlugin),
  packaging: {
    manifests: [".codex-plugin/plugin.json"],
    pathKeys: ["skills"],
    optionalFolders: ["skills"],
  },
  skillSwitches,
  alsoReads: (workspace) => skillFoldersIn(projectAndHome(workspace, ".agents"), CODEX_SKILLS),
  dropsNamesakes: true,
  menu: { skips: skipLinkedFile },
  nativeForSkills: {
    ...SKILL_BEHAVIOUR,
    required: ["description"],
    rejects: (fields) => rejectLongName(fields) ?? rejectMetadata(fields),
    yaml: "forgives colons and brackets",
  },
  native: {
    keys: ["description", "argument-hint", "argument_hint"],
    fills: /(?<!\$)\$(?:[1-9]|[A-Z][A-Z\d_]*)/g,
  },
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  skillWriter: { ...PLAIN_SKILL_WRITER, takesCommands: true, keepsUserOnly: true, policyFile: CODEX_POLICY },
  writer: {
    ...MARKDOWN_WRITER,
    folder: "prompts",
    positions: [(index) => `$${index + 1}`],
    named: (name) => `$${name}`,
  },
  mcpClient: { name: /codex/i },
};
