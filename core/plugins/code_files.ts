import { type Asking, isTrusted } from "../base/questions.ts";
import type { Host } from "../model/host.ts";
import type { CodeFile } from "../model/plugin_protocol.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface CodeFiles {
  /** What may be loaded, in the order to load it. */
  readonly files: readonly CodeFile[];
  /** What waits for a project's trust. */
  readonly withheld: readonly CodeFile[];
}

export function* codeFilesOf(hosts: readonly Host[], workspace: Workspace): Asking<CodeFiles> {
  const [files, withheld]: [CodeFile[], CodeFile[]] = [[], []];
  const trusted = new Map<string, boolean>();
  for (const { code } of hosts) {
    for (const file of code ? yield* code.files(workspace) : []) {
      const { kind, owner } = file.trustScope;
      if (kind === "project" && !trusted.has(owner)) trusted.set(owner, yield* isTrusted(owner));
      (kind === "user" || trusted.get(owner) ? files : withheld).push(file);
    }
  }
  return { files, withheld };
}
