import { type Asking, lazy } from "../../base/questions.ts";
import { matchAt } from "../../base/text.ts";
import type { Fields } from "../../formats/fields.ts";
import { unprefixedName } from "../../model/entry.ts";
import type { Violation } from "../../model/finding.ts";
import type { Host, SkillSwitches } from "../../model/host.ts";
import { type Place, placeIn, projectAndHome } from "../../model/place.ts";
import { USER_ONLY_KEY } from "../../model/writer_spec.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { BRACE_WRITER } from "../gemini/reader.ts";
import { disabledNames } from "../gemini/records.ts";
import { describingKeys, MARKDOWN_WRITER } from "../shared/markdown_command.ts";
import { rejectNonText } from "../shared/non_text.ts";
import { pluginFinder } from "../shared/plugin.ts";
import { PLAIN_SKILL_WRITER, SKILL_BEHAVIOUR, skillFoldersIn, skillReader, SKILLS } from "../shared/skill.ts";
import { extensionPlaces, MANIFEST, placesInExtension } from "./extensions.ts";
import { FORMATS, qwenFolders, readMarkdownCommand } from "./reader.ts";

const readSkill = skillReader({ canHide: true });

function places(workspace: Workspace): Place[] {
  const folders = qwenFolders(workspace);
  return [
    ...folders.flatMap((folder) => FORMATS.map(({ read, layout }) => placeIn(folder, "commands", read, layout))),
    ...folders.map((folder) => placeIn(folder, "skills", readSkill, SKILLS)),
  ];
}

function* commandSwitches(workspace: Workspace): Asking<SkillSwitches> {
  const reasonOff = yield* disabledNames(qwenFolders(workspace), ["slashCommands"], workspace);
  return ({ definition }) => reasonOff(definition.name);
}

/** An extension's skill is switched off by its name with or without the extension's. */
function* skillSwitches(workspace: Workspace): Asking<SkillSwitches> {
  const reasonOff = yield* disabledNames(qwenFolders(workspace), ["slashCommands", "skills"], workspace);
  return (skill) => reasonOff(skill.definition.name) ?? reasonOff(unprefixedName(skill));
}

const TEXT_KEYS = ["description", "argument-hint", "when_to_use"];

/** A key, and a value that is no YAML, as `Fix: the bug` and `[file] [focus]` are. */
const NOT_YAML = /[\w-]+:[ \t]+(?:\w[^#\n]*: |\[[^[\]\n]*\][ \t]*[^\s#])/y;

function rejects(fields: Fields): Violation | null {
  const { file, values } = fields;
  // Where the YAML is broken, Qwen Code reads line by line, and takes brackets for text.
  const readsLists = !Object.keys(values).some((key) => matchAt(NOT_YAML, file.text, fields.offsetOf([key])));
  return rejectNonText(fields, TEXT_KEYS, "Qwen Code", readsLists);
}

export const qwen: Host = {
  id: "qwen",
  title: "Qwen Code",
  hiddenFolders: [".qwen"],
  read: readMarkdownCommand,
  places,
  installedPlaces: (workspace) => extensionPlaces(qwenFolders(workspace).at(-1)!, places(workspace), workspace),
  pluginAt: pluginFinder([MANIFEST], placesInExtension),
  packaging: { manifests: [MANIFEST], pathKeys: ["commands"] },
  commandSwitches,
  skillSwitches,
  alsoReads: (workspace) => skillFoldersIn(projectAndHome(workspace, ".agents"), SKILLS),
  nativeForSkills: SKILL_BEHAVIOUR,
  native: { keys: [...TEXT_KEYS, USER_ONLY_KEY, "prompt"], rejects, shellArguments: "quoted" },
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  skillWriter: { ...PLAIN_SKILL_WRITER, keepsUserOnly: true, sharesNames: true },
  writer: {
    ...MARKDOWN_WRITER,
    ...BRACE_WRITER,
    keys: (metadata) => ({ ...describingKeys(metadata), [USER_ONLY_KEY]: metadata.isUserOnly || null }),
  },
};
