// Writes out the files and skills that are attached to a prompt, in the words in which OpenCode gives them to a model.
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { paragraphs } from "../../../../core/base/text.ts";
import type { Owner } from "../../registry.ts";
import { propertiesOf, type UserObject } from "../../user_values.ts";
import { listSkills } from "./lists.ts";

function attachmentText(heading: string, description: unknown, content: string): string {
  return paragraphs(description === undefined ? heading : `${heading}\nDescription: ${description}`, content);
}

async function inlineFileText(owner: Owner, url: URL, { name, description }: UserObject): Promise<string> {
  const label = name ?? "inline attachment";
  // For a `data:` URL, this only decodes.
  const text = await (await fetch(url)).text();
  const isBinary = /[\0\uFFFD]/.test(text);
  if (isBinary) owner.registry.note(`the content of the attachment "${label}" is left out: it is not text`);
  return attachmentText(`Attached file: ${label}`, description, isBinary ? "" : text);
}

async function fileText(owner: Owner, caller: string, file: UserObject): Promise<string> {
  const uri = String(file.uri);
  if (!/^(file|data):/.test(uri)) throw new Error(`the attachment ${uri} is neither a file: nor a data: URL`);
  const url = new URL(uri);
  if (url.protocol === "data:") return await inlineFileText(owner, url, file);

  const path = fileURLToPath(url.href);
  const from = Number(url.searchParams.get("start"));
  const lines = from > 0 ? { from, to: Number(url.searchParams.get("end")) || Number.MAX_SAFE_INTEGER } : null;
  const { trustScope } = owner.file;
  const { isFolder, text } = await owner.registry.parent("attachment", { path, lines, trustScope, caller });
  if (text === null) return `Attached file: ${path}`;
  const heading = isFolder ? `Attached directory: ${path}` : `Attached file: ${file.name ?? basename(path)}`;
  return attachmentText(heading, file.description, text.trimEnd());
}

async function skillText(owner: Owner, { id }: UserObject): Promise<string> {
  const skill = (await listSkills(owner)).find((each) => each.id === id);
  if (!skill) throw new Error(`there is no skill "${id}" to attach`);
  const { name, content, path } = skill;
  const folder = `Base directory for this skill: ${dirname(path)}`;
  return `<skill_content name="${name}">\n${paragraphs(`# Skill: ${name}`, content.trim(), folder)}\n</skill_content>`;
}

/** A prompt as one text: its `skills`, its own `text`, and then its `files`. */
export async function withAttachments(owner: Owner, caller: string, prompt: UserObject): Promise<string> {
  const listOf = (value: unknown) => Array.from((value ?? []) as unknown[], propertiesOf);
  const texts: string[] = [];
  for (const skill of listOf(prompt.skills)) texts.push(await skillText(owner, skill));
  texts.push(String(prompt.text));
  for (const file of listOf(prompt.files)) texts.push(await fileText(owner, caller, file));
  return paragraphs(...texts);
}
