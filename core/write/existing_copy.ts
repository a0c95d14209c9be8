// What an earlier conversion, or someone else, has left where a copy goes.
import { type Asking, inspect, read } from "../base/questions.ts";
import { normalise } from "../base/source.ts";
import { GENERATED_MARK, isGenerated } from "../catalog/generated.ts";
import type { Host } from "../model/host.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";
import type { Converted } from "./convert_command.ts";

/** What is at the path of a copy now: nothing, the same text, a copy that differs, or something that is no copy. */
export type CopyState = "absent" | "same" | "drifted" | "foreign";

/** A regular file's text, with no BOM and with line ends as on Unix. It is empty if the file cannot be read. */
function* textAt(path: string): Asking<string> {
  const result = yield* read(path);
  return "text" in result ? normalise(result.text) : "";
}

export function* stateOf({ path, text }: Converted): Asking<CopyState> {
  const info = yield* inspect(path);
  if (!info) return "absent";
  if (info.kind !== "file") return "foreign";
  const current = yield* textAt(path);
  if (current === text) return "same";
  return isGenerated(current) ? "drifted" : "foreign";
}

/** Whether the comment at the start of a copy names an original in one of these hosts' places. */
export function* isCopyFrom(path: string, hosts: readonly Host[], workspace: Workspace): Asking<boolean> {
  const start = `${GENERATED_MARK} from `;
  // The comment is the first line of a TOML file, and the second of a Markdown file.
  const firstLines = (yield* textAt(path)).split("\n", 2);
  const comment = firstLines.find((line) => line.startsWith(start)) ?? "";
  const original = comment.slice(start.length);
  const places = hosts.flatMap((host) => host.places(workspace));
  return places.some((place) => `${original}/`.startsWith(`${showPath(workspace, place.trustScope, place.path)}/`));
}
