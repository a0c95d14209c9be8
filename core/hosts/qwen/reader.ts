import { type HostFolder, hostHome, type Layout, projectFolders, type Reader } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { braceSyntax, defaultDescription, tomlReader } from "../gemini/reader.ts";
import { markdownReader } from "../shared/markdown_command.ts";

const syntaxFor = braceSyntax([".qwenignore", ".agentignore", ".aiignore"]);

/** `git/a:b.md` is `git:a_b`. */
export function qwenName(stem: string): string {
  return stem.replaceAll(":", "_").replaceAll("/", ":");
}

export const readMarkdownCommand: Reader = markdownReader({
  define: ({ fields }, { name }) => ({ description: defaultDescription(fields), syntax: () => syntaxFor(name) }),
});

function layoutOf(suffix: string): Layout {
  return { suffix, nested: true, nameOf: qwenName, foundBy: "listing" };
}

/** The two formats of a command, the stronger first. */
export const FORMATS: readonly { read: Reader; layout: Layout }[] = [
  { read: readMarkdownCommand, layout: layoutOf(".md") },
  { read: tomlReader(syntaxFor), layout: layoutOf(".toml") },
];

/** The project's `.qwen` folders, and then the user's. */
export function qwenFolders(workspace: Workspace): HostFolder[] {
  return [...projectFolders(workspace, ".qwen"), hostHome(workspace, "QWEN_HOME", ".qwen")];
}
