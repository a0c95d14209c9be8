import { join } from "node:path";
import type { Asking } from "../base/questions.ts";
import { normalise } from "../base/source.ts";
import { firstLineOf, oneLine } from "../base/text.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { textField } from "../formats/fields.ts";
import { readMarkdown } from "../formats/front_matter.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { commandFile, fileFor, placeToWrite } from "./command_file.ts";

export interface Starter {
  readonly place: Place;
  readonly path: string;
  readonly text: string;
  /** The arguments of slash that run it. */
  readonly call: readonly string[];
}

/** The host with the most commands of a scope, else the first. */
export function usualHost({ entries }: Catalog, hosts: readonly Host[], scope: "project" | "user"): Host {
  const count = (host: Host) =>
    entries.filter((entry) => entry.host === host && entry.trustScope.kind === scope && !entry.generated).length;
  return hosts.reduce((best, host) => count(host) > count(best) ? host : best);
}

/** `root` is null for the user's own folder. */
export function* starterCommand(
  given: string,
  body: string | null,
  host: Host,
  root: string | null,
  workspace: Workspace,
): Asking<Starter> {
  const place = yield* placeToWrite(host, root, workspace);
  const { path, name: byPath } = fileFor(given, place);
  const name = place.layout?.foundBy === "contents" ? given : byPath;
  const file = { path, source: "the piped text", trustScope: place.trustScope, text: normalise(body ?? "") };
  const { fields, header, body: { text: written } } = yield* readMarkdown(file, ["description"]);
  const template = written || `Explain this in plain words, with one example: ${host.writer.all}`;
  const description = textField(fields, "description") ??
    (written ? oneLine(firstLineOf(written), 60) : "Explain something in plain words");
  const metadata = { name, description, hint: written ? null : "<topic>", agent: null, model: null, subtask: false };
  const own = { text: header?.text ?? "", keys: Object.keys(fields.values) };
  return {
    place,
    path,
    text: yield* commandFile(host, metadata, template, host.writer.tomlKey ? undefined : own),
    call: [`/${name}`],
  };
}

/** A first mod or tool for a host that loads code. A `body` takes the place of the starter's text. */
export function* starterCode(
  name: string,
  body: string | null,
  host: Host,
  root: string | null,
  workspace: Workspace,
): Asking<Starter> {
  const { path, text, isUserOnly, call } = yield* host.code!.starter(name);
  const place = yield* placeToWrite(host, isUserOnly ? null : root, workspace);
  return { place, path: join(place.path, "..", path), text: body ? `${body}\n` : text, call };
}
