// Codex adds a whole skill to the conversation wherever a prompt has `$name`. An invisible character after the `$`
// prevents that. Only the names of skills get the character, since a model may copy it into code with a variable.
import { silently } from "../../base/or_warn.ts";
import type { Asking } from "../../base/questions.ts";
import { WORD_JOINER } from "../../base/text.ts";
import { readCatalog } from "../../catalog/catalog.ts";
import type { Host } from "../../model/host.ts";
import { placeIn, projectAndHome, userFolderAt } from "../../model/place.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { readSkill } from "../shared/skill.ts";
import { CODEX_SKILLS } from "./folders.ts";
import { codex } from "./mod.ts";

const MENTION = /\$([\w:-]+)/g;
/** The start of `[$name](path)`, which picks a skill by its path, whatever the name. */
const LINKED_MENTION = /\[\$(?=[\w:-]+\]\s*\()/g;
/** Codex unpacks these when it first starts, so they may not be on the disk yet. */
const BUNDLED = [
  "create-statusline",
  "imagegen",
  "match-settings-to-the-task",
  "openai-docs",
  "review-agent",
  "skill-creator",
  "skill-installer",
];

function* skillNames(workspace: Workspace): Asking<Set<string>> {
  const folders = [...projectAndHome(workspace, ".agents"), userFolderAt(workspace, "/etc/codex")];
  const shared = folders.map((folder) => placeIn(folder, "skills", readSkill, CODEX_SKILLS));
  const withShared: Host = { ...codex, places: () => [...codex.places(workspace), ...shared] };
  const { entries } = yield* silently(readCatalog([withShared], workspace));
  const skills = entries.filter(({ path }) => path.endsWith(SKILL_FILE_NAME));
  return new Set([...BUNDLED, ...skills.map(({ definition }) => definition.name)]);
}

export function* escapeSkillMentions(prompt: string, workspace: Workspace): Asking<string> {
  if (prompt.search(MENTION) < 0) return prompt;
  const names = yield* skillNames(workspace);
  const escaped = prompt.replace(
    MENTION,
    (mention, name: string) => names.has(name) ? `$${WORD_JOINER}${name}` : mention,
  );
  return escaped.replace(LINKED_MENTION, (start) => start + WORD_JOINER);
}
