// Where a host spells a command's name otherwise, the other copies must call the command by that spelling.
import type { Entry } from "../model/entry.ts";
import { pluginNameOf } from "../model/origin.ts";
import type { Part } from "./draft/parts.ts";

/** The name that a command has in the target host, by each name that the originals know the command by. */
export type NewNames = ReadonlyMap<string, string>;

/**
 * A slash that starts a word, and the whole name after it. The target of a Markdown link is no mention, nor is a name
 * that is given to slash itself, which knows the original.
 */
const MENTION =
  /(?<=^|[\s`"'“‘(\[*|])(?<!\]\(|\bslash (?:run )?["']?)\/([\p{L}\p{N}_]+(?:[-:./]+[\p{L}\p{N}_]+)*)(?![\p{L}\p{N}_/\0]|[-:.][\p{L}\p{N}_*<{\0])/gu;
/** `PLUGIN:NAME` as a word of its own, which is how a plugin's skills call on each other. */
const BARE_MENTION =
  /(?<=^|[\s`"'“‘(\[*|])(?<!\bslash (?:run )?["']?)[\w-]+(?::[\w-]+)+(?![\p{L}\p{N}_/\0-]|[:.][\p{L}\p{N}_*<{\0])/gu;
/** The start of a path from one skill's folder into that of the skill beside it. */
const SIBLING_FOLDER = /(?<![\w./\0])\.\.\/([\w-]+)\//g;
const HEADER_END = /\n(?:---\n|prompt = )/;
const DESCRIPTION = /^description *[:=].*(?:\n[ \t].*)*/m;
/** Stands for a placeholder, block or reference beside a text, which may be a part of the same word. */
const NEIGHBOUR = "\0";

/** The names of a command that its copy does not answer to. A plugin's command is also known by the plugin's prefix. */
export function formerNames({ definition: { name }, origin }: Entry, newName: string): string[] {
  const plugin = pluginNameOf(origin);
  const names = plugin && !name.startsWith(`${plugin}:`) ? [name, `${plugin}:${name}`] : [name];
  return names.filter((each) => each !== newName);
}

function respell(text: string, newNames: NewNames): string {
  return text.replace(MENTION, (mention, name: string) => newNames.has(name) ? `/${newNames.get(name)}` : mention);
}

/** Respells the ways in which a plugin's command refers to the others of that plugin. */
function respellSiblings(text: string, newNames: NewNames, { origin, definition }: Entry): string {
  const plugin = pluginNameOf(origin);
  if (plugin === null) return text;
  const named = text.replace(BARE_MENTION, (name) => name.startsWith(`${plugin}:`) && newNames.get(name) || name);
  if (!definition.isSkill) return named;
  return named.replace(SIBLING_FOLDER, (_, folder: string) => `../${newNames.get(`${plugin}:${folder}`) ?? folder}/`);
}

/** Respells the mentions in the description of a copy, whose text is Markdown with front matter, or TOML. */
export function withNewDescription(text: string, newNames: NewNames = new Map()): string {
  if (!newNames.size) return text;
  const end = Math.max(0, text.search(HEADER_END));
  return text.slice(0, end).replace(DESCRIPTION, (lines) => respell(lines, newNames)) + text.slice(end);
}

/** Respells mentions such as `/git:commit` in a template's text. Blocks and references stay as they are. */
export function withNewNames(parts: readonly Part[], newNames: NewNames = new Map(), entry?: Entry): Part[] {
  const edgeAt = (index: number) => parts[index] && parts[index].kind !== "text" ? NEIGHBOUR : "";
  return parts.map((part, index) => {
    if (part.kind !== "text" || !newNames.size) return part;
    const before = edgeAt(index - 1);
    const after = edgeAt(index + 1);
    const respelt = respell(before + part.text + after, newNames);
    const text = entry ? respellSiblings(respelt, newNames, entry) : respelt;
    return { ...part, text: text.slice(before.length, text.length - after.length) };
  });
}
