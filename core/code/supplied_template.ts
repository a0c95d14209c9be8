import type { Asking } from "../ask.ts";
import type { Entry } from "../catalog/entry.ts";
import { HOSTS } from "../hosts/mod.ts";
import type { World } from "../world.ts";
import type { CodeCommand } from "./protocol.ts";

/** A template that code supplied, read as the Markdown command of its host that has the same keys. */
export function* suppliedTemplate({ name, file, template: written }: CodeCommand, world: World): Asking<Entry> {
  const { path, source, ground } = file;
  const { template, ...keys } = written ?? {};
  const text = `---\n${JSON.stringify(keys)}\n---\n${template}`;
  const host = HOSTS.find(({ id }) => id === file.host)!;
  const { definitions: [definition] } = yield* host.read({ path, source, ground, text }, name, world);
  return { definition: definition!, host, ground, path, source, distance: 0, generated: false };
}
