import { lazy } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import { type Place, placeIn, projectFolders } from "../../model/place.ts";
import { USER_ONLY_KEY, type WriterSpec } from "../../model/writer_spec.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { atReference, describingKeys, MARKDOWN_WRITER } from "../shared/markdown_command.ts";
import { CLAUDE_MANIFEST } from "../shared/plugin.ts";
import { PLAIN_SKILL_WRITER } from "../shared/skill.ts";
import { SKILL_WRITER } from "../shared/skill_syntax.ts";
import { findClaudeAgent } from "./agents.ts";
import { offeredPlugin } from "./marketplaces.ts";
import { readOverrides } from "./overrides.ts";
import { claudePluginAt, claudePluginPlaces, COMPONENT_KEYS, pluginProgramFolders } from "./plugins.ts";
import { CLAUDE_KEYS, CLAUDE_SKILLS, claudeHome, claudeReader, COMMANDS, SKILLS_AMONG_COMMANDS } from "./reader.ts";

const read = claudeReader();

/** `$N`, unless it is escaped, or is a sum or a cell such as `$1M`, `$4,050`, `US$5` and `$B$6`. */
const POSITION = /(?<![\\A-Z])\$\d(?!\w|\.\d|,\d{3})/;
/** A field of an awk program that only prints fields. Claude Code leaves these, but fills those of other programs. */
const PRINTED_AWK_FIELD = /\$(?<=awk [^'\n]{0,40}'\{ ?print (?:\$\d, ?){0,9}\$)\d(?:, ?\$\d){0,9} ?\}'/;
const FILLED = new RegExp(`(?!${PRINTED_AWK_FIELD.source})${POSITION.source}`, "g");

/** In Claude Code the user's own beat the project's, and any skill beats any command. */
function places(workspace: Workspace): Place[] {
  const folders = [claudeHome(workspace), ...projectFolders(workspace, ".claude")];
  const skills = folders.map((folder) => placeIn(folder, "skills", read, CLAUDE_SKILLS));
  const commands = folders.flatMap((folder) => [
    placeIn(folder, "commands", read, SKILLS_AMONG_COMMANDS),
    placeIn(folder, "commands", read, COMMANDS),
  ]);
  return [...skills, ...commands].map((place) => ({ ...place, fallsBackToMainCheckout: true }));
}

/** Commands and skills are spelt alike. */
const SPELLINGS: Partial<WriterSpec> = {
  ...SKILL_WRITER,
  block: (command) => command.includes("`") ? `\`\`\`!\n${command}\n\`\`\`` : `!\`${command}\``,
  reference: (path, lines) => /\s/.test(path) ? `@"${atReference(path, lines).slice(1)}"` : atReference(path, lines),
  escape: (text) => text.replace(FILLED, "\\$&"),
  // A fenced block may start anywhere in a line. An inline one, like a reference, starts a word, in code too.
  mayRun: /(?<=^|\s)!(?=`[^`]+`)|(?<=``)`(?=!)/,
  mayRead: /(?<=^|\s)@("[^"\n]+"|\S+)/g,
  models: /claude|sonnet|opus|haiku|^default$|^arn:/i,
};

export const claude: Host = {
  id: "claude",
  title: "Claude Code",
  hiddenFolders: [".claude"],
  read,
  agent: findClaudeAgent,
  places,
  installedPlaces: claudePluginPlaces,
  pluginRootPlaceholder: "${CLAUDE_PLUGIN_ROOT}",
  skillSwitches: readOverrides,
  commandSwitches: readOverrides,
  menu: { skillsAreCommands: true },
  offeredPlugin,
  pluginAt: claudePluginAt,
  packaging: {
    manifests: [CLAUDE_MANIFEST],
    marketplace: ".claude-plugin/marketplace.json",
    pathKeys: COMPONENT_KEYS,
    ownsLooseCommands: true,
  },
  programFolders: pluginProgramFolders,
  native: {
    expectedYaml: "forgives one-line values",
    keys: [
      ...CLAUDE_KEYS,
      "description",
      "argument-hint",
      "allowed-tools",
      "disable-model-invocation",
      "hooks",
      "effort",
    ],
    fills: FILLED,
    shellArguments: "pasted",
    model: { pattern: /^(?:[^\s/]+|arn:\S+)$/, form: "an alias such as haiku, or a model's id" },
  },
  lint: lazy(async () => ({ rules: (await import("./rules/mod.ts")).CLAUDE_RULES })),
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  skillWriter: { ...PLAIN_SKILL_WRITER, ...SPELLINGS, skillFolder: "${CLAUDE_SKILL_DIR}", keepsUserOnly: true },
  writer: {
    ...MARKDOWN_WRITER,
    ...SPELLINGS,
    keys: (metadata) => ({
      ...describingKeys(metadata),
      model: metadata.model,
      [USER_ONLY_KEY]: metadata.isUserOnly || null,
      ...metadata.subtask && { context: "fork", agent: metadata.agent },
    }),
  },
  mcpClient: { name: /claude.code/i, fills: "a word each" },
};
