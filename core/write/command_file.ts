import { basename, join } from "node:path";
import { Failure, usageError } from "../base/failure.ts";
import type { Asking } from "../base/questions.ts";
import { placesOf } from "../catalog/read_place.ts";
import { toml, yaml } from "../formats/libraries.ts";
import { nameKey } from "../model/command.ts";
import type { Host } from "../model/host.ts";
import { isInForce, type Place } from "../model/place.ts";
import type { Metadata } from "../model/writer_spec.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Where a host's new commands go: in the project at `root`, or for no root in the user's folder. */
export function* placeToWrite(host: Host, root: string | null, workspace: Workspace): Asking<Place> {
  const { folder, suffix } = host.writer;
  const from = {
    ...workspace,
    folders: root ? [root] : [],
    env: (name: string) => root ? undefined : workspace.env(name),
  };
  const places = (root ? host.places(from) : placesOf(host, from)).filter(({ path, layout, trustScope }) =>
    basename(path).endsWith(folder) && layout?.suffix === suffix && (trustScope.kind === "user") === !root
  );
  for (const place of places.reverse()) if (yield* isInForce(place)) return place;
  throw new Failure(`${host.title} has no folder for commands here`);
}

export function requireSafeName(name: string): void {
  if (nameKey(name).split("/").some((part) => /^\.{0,2}$|[\\\p{Cc}]/u.test(part))) {
    throw usageError(`"${name}" cannot be a name: it would leave the commands folder, or has an empty part`);
  }
}

/** The file for a name, and what its path calls the command. */
export function fileFor(name: string, { path, layout }: Place): { path: string; name: string } {
  requireSafeName(name);
  const nested = nameKey(name);
  const keepsFolders = layout!.nested && nameKey(layout!.nameOf?.("a/b") ?? "a/b") === "a/b";
  const stem = keepsFolders ? nested : nested.replaceAll("/", "-");
  return { path: join(path, stem + layout!.suffix), name: layout!.nameOf?.(stem) ?? stem };
}

/** The text of a command file. Its keys follow the lines of `first`, less the keys that those have. */
export function* commandFile(
  { writer }: Host,
  metadata: Metadata,
  template: string,
  first = { text: "", keys: [] as string[] },
): Asking<string> {
  const keys = Object.fromEntries(
    Object.entries(writer.keys(metadata)).filter(([key, value]) => value !== null && !first.keys.includes(key)),
  );
  if (writer.tomlKey) {
    return first.text + (yield* toml()).printToml({ ...keys as Record<string, string>, [writer.tomlKey]: template });
  }
  const header = first.text + (Object.keys(keys).length ? (yield* yaml()).printYaml(keys) : "");
  return `---\n${header}---\n\n${template}\n`;
}

/** A name as an operand gives it: `/review` is `review`, but a path keeps its `/`, and is refused for it. */
export function nameIn(operand: string): string {
  return operand.replace(/^\/(?=[^/]*$)/, "");
}
