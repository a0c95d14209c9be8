import { join } from "node:path";
import type { Asking } from "../base/questions.ts";
import { normalise } from "../base/source.ts";
import { firstLineOf, oneLine } from "../base/text.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { isFallback } from "../catalog/precedence.ts";
import { textField } from "../formats/fields.ts";
import { readMarkdown } from "../formats/front_matter.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { fileFor, forSkills, getsSkill, placeToWrite } from "./destination.ts";
import { commandFile, NO_PREAMBLE } from "./draft/command_file.ts";
import { requireSkillName } from "./names.ts";
import { pathToWrite } from "./new_path.ts";

/** What `slash new` is asked to write. */
interface StarterRequest {
  readonly name: string;
  /** Piped text, which takes the place of the sample text. */
  readonly body: string | null;
  readonly host: Host;
  /** The project to write in, or null for the user's own folder. */
  readonly root: string | null;
}

/** A file for `slash new` to write. */
export interface Starter {
  readonly place: Place;
  readonly path: string;
  readonly text: string;
  /** The arguments of slash that run the new command. */
  readonly call: readonly string[];
  /** Set for a command file: its host, and the name that its path gives. */
  readonly command?: { readonly host: Host; readonly name: string };
}

const LONGEST_DESCRIPTION = 60;

/**
 * The host that has the most commands in a scope, not counting copies or those that came with an agent. In a project
 * that has none, the user's own commands decide, and failing those the plugins. A tie goes to the earlier host.
 */
export function usualHost({ entries }: Catalog, hosts: readonly Host[], scope: "project" | "user"): Host {
  const chosen = entries.filter((entry) => !isFallback(entry));
  const handPlaced = chosen.filter(({ origin }) => origin.kind === "hand-placed");
  const byScope = Map.groupBy(handPlaced, ({ trustScope }) => trustScope.kind);
  const originals = byScope.get(scope) ?? byScope.get("user") ??
    chosen.filter(({ origin }) => origin.kind === "plugin");
  const count = (host: Host) => originals.filter((entry) => entry.host === host).length;
  return hosts.reduce((best, host) => count(host) > count(best) ? host : best);
}

function sampleTemplate({ writer }: Host): string {
  if (!writer.all) return "Explain the topic that the user names in plain words, with one example.";
  return `Explain this in plain words, with one example: ${writer.all}`;
}

function defaultDescription(pipedTemplate: string): string {
  if (!pipedTemplate) return "Explain something in plain words";
  return oneLine(firstLineOf(pipedTemplate), LONGEST_DESCRIPTION);
}

/** A new command file. Front matter in the piped text is kept, unless the host's files are TOML. */
export function* starterCommand(request: StarterRequest, workspace: Workspace): Asking<Starter> {
  const { name, body, root } = request;
  const isSkill = getsSkill(request.host, false);
  if (isSkill) requireSkillName(name);
  const host = isSkill ? forSkills(request.host) : request.host;
  const place = yield* placeToWrite(host, root, workspace);
  const { path: wanted, name: nameByPath } = fileFor(name, place);
  const path = yield* pathToWrite({ place, path: wanted }, workspace);
  const file = { path, source: "the piped text", trustScope: place.trustScope, text: normalise(body ?? "") };
  const piped = yield* readMarkdown(file, ["description"]);

  const template = piped.body.text || sampleTemplate(host);
  const metadata = {
    name: place.layout?.foundBy === "contents" && !place.layout.respellsOwnName ? name : nameByPath,
    description: textField(piped.fields, "description") ?? defaultDescription(piped.body.text),
    hint: piped.body.text ? null : "<topic>",
    agent: null,
    model: null,
    subtask: false,
  };
  const frontMatter = { text: piped.header?.text ?? "", keys: Object.keys(piped.fields.values) };
  const text = yield* commandFile(host, metadata, template, host.writer.tomlKey ? NO_PREAMBLE : frontMatter);
  return { place, path, text, call: [`/${metadata.name}`], command: { host: request.host, name: nameByPath } };
}

/** A new mod or tool, for a host that loads code. */
export function* starterCode({ name, body, host, root }: StarterRequest, workspace: Workspace): Asking<Starter> {
  const { path, text, isUserOnly, call } = host.code!.starter(name);
  const place = yield* placeToWrite(host, isUserOnly ? null : root, workspace);
  // The folder for code lies beside the one for commands.
  const file = { place, path: join(place.path, "..", path) };
  return { place, path: yield* pathToWrite(file, workspace), text: body ? `${body}\n` : text, call };
}
