import type { Asking } from "../../base/questions.ts";
import { headerWithOnly, jsonWithOnly, settingsAt, settingsInMarkdown } from "../shared/project_settings.ts";

const inOwnFolder = (...names: string[]) => names.map((name) => `.opencode/${name}`);

const JSON_NAMES = ["opencode.json", "opencode.jsonc", "tui.json", "tui.jsonc"];
/** OpenCode runs npm in its folder as it starts, and an `.npmrc` there can name programs for npm to run. */
const CODE = inOwnFolder("plugin", "plugins", "tool", "tools", ".npmrc");
const AGENTS = inOwnFolder("agent", "agents", "mode", "modes");
const PROMPTS = [...inOwnFolder("command", "commands", "skill", "skills"), ".claude/skills", ".agents/skills"];

const hasOnlyCommands = jsonWithOnly(["$schema", "command", "commands"]);
/** An agent's other keys can grant it tools and permissions. */
const isPlainAgent = headerWithOnly(["name", "description", "mode", "model", "variant", "temperature", "color"]);

/** OpenCode fills in `{env:…}` and `{file:…}` before it parses a file, so with those it may see other keys than slash. */
function isPlainConfiguration(text: string): boolean {
  return hasOnlyCommands(text) && !/\{(env|file):/.test(text);
}

/** OpenCode evaluates front matter that opens with `---js`, in every command and skill, as it starts. */
function namesNoLanguage(text: string): boolean {
  return !/^\ufeff?---(?!-)[^\S\n]*\S/.test(text);
}

export function* projectSettings(folder: string): Asking<string[]> {
  return [
    ...yield* settingsAt(folder, [...JSON_NAMES, ...inOwnFolder(...JSON_NAMES)], isPlainConfiguration),
    ...yield* settingsAt(folder, CODE),
    ...yield* settingsInMarkdown(folder, AGENTS, isPlainAgent),
    ...yield* settingsInMarkdown(folder, PROMPTS, namesNoLanguage),
  ];
}
