import { memoized } from "../base/collect.ts";
import { type Asking, isTrusted } from "../base/questions.ts";
import type { Host } from "../model/host.ts";
import type { CodeFile } from "../model/code/plugin_protocol.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface CodeFiles {
  /** What may be loaded, in the order to load it. */
  readonly files: readonly CodeFile[];
  /** What waits for a project's trust. */
  readonly withheld: readonly CodeFile[];
}

/** Every host's files of code, sorted by whether trust allows them to load. */
export function* codeFilesOf(hosts: readonly Host[], workspace: Workspace): Asking<CodeFiles> {
  const files: CodeFile[] = [];
  const withheld: CodeFile[] = [];
  const isOwnerTrusted = memoized(isTrusted);
  for (const { code } of hosts) {
    for (const file of code ? yield* code.files(workspace) : []) {
      const { kind, owner } = file.trustScope;
      if (kind === "user" || (yield* isOwnerTrusted(owner))) files.push(file);
      else withheld.push(file);
    }
  }
  return { files, withheld };
}

/** False for a file of tools, which has no way to register anything else. */
export function mayAddCommands({ api }: CodeFile): boolean {
  return api !== "tools";
}
