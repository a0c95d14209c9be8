import type { Asking } from "../base/questions.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { HAND_PLACED } from "../model/origin.ts";
import type { CodeCommand } from "../model/code/plugin_protocol.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A template that code supplied, read as the Markdown command of its host that has the same keys. */
export function* suppliedTemplate(
  { name, file, template: written }: CodeCommand,
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<Entry> {
  const { path, source, trustScope } = file;
  const { template, ...keys } = written ?? {};
  const text = `---\n${JSON.stringify(keys)}\n---\n${template}`;
  const host = hosts.find(({ id }) => id === file.host)!;
  const { definitions: [definition] } = yield* host.read({ path, source, trustScope, text }, name, workspace);
  return {
    definition: definition!,
    host,
    trustScope,
    path,
    real: path,
    source,
    distance: 0,
    origin: HAND_PLACED,
    generated: false,
  };
}
