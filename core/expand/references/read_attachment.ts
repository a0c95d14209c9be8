import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { ask, type Asking, inspect, warn } from "../../base/questions.ts";
import { readKey } from "../render.ts";
import type { ReadStep } from "../steps.ts";
import type { Attachment, AttachmentRequest } from "../../model/code/plugin_protocol.ts";
import { needsTrust, readsIgnored } from "../../workspace/private_paths.ts";
import { requireTrust } from "../../workspace/trust.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Reads a file or folder that a plugin attaches to a prompt, under the rules of trust and limits of a reference. */
export function* readAttachment(
  { path, lines, trustScope }: AttachmentRequest,
  workspace: Workspace,
): Asking<Attachment> {
  const found = yield* inspect(path);
  if (!found || found.kind === "other") {
    throw new Failure(`${path} cannot be attached: there is no such file or folder`);
  }
  const { real } = found;
  if (needsTrust(workspace, trustScope, path, real) || (yield* readsIgnored(workspace, trustScope, path, found))) {
    yield* requireTrust(workspace, trustScope.owner, [`read ${real}`]);
  }

  const isFolder = found.kind === "folder";
  const read: ReadStep = { kind: "read", real, isFolder, lines, label: path, tagged: true, fallback: path };
  const contents = yield* ask({ kind: "readContents", reads: [read], bytesLeft: LIMITS.promptBytes });
  const content = contents.get(readKey(read))!;
  if ("text" in content) return { isFolder, text: content.text };
  yield* warn(`only the path of ${path} is attached: it ${content.problem}`);
  return { isFolder, text: null };
}
