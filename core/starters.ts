import { join } from "node:path";
import type { Asking } from "./ask.ts";
import { BUILT_INS } from "./built_ins.ts";
import type { Catalog } from "./catalog/catalog.ts";
import { MOD_COMMAND_ID } from "./code/protocol.ts";
import { commandFile, fileFor, placeToWrite, requireSafeName } from "./convert/command_file.ts";
import { wrongCall } from "./failure.ts";
import { textField } from "./formats/fields.ts";
import { readMarkdown } from "./formats/front_matter.ts";
import type { Host, Place } from "./host.ts";
import { letta } from "./hosts/letta.ts";
import { HOSTS } from "./hosts/mod.ts";
import { opencode } from "./hosts/opencode.ts";
import { firstLineOf } from "./markdown_command.ts";
import { oneLine } from "./text.ts";
import type { World } from "./world.ts";

export interface Starter {
  readonly place: Place;
  readonly path: string;
  readonly text: string;
  /** The arguments of slash that run it. */
  readonly call: readonly string[];
}

/** The host with the most commands of a scope, else the first. */
export function usualHost({ entries }: Catalog, scope: "project" | "user"): Host {
  const count = (host: Host) =>
    entries.filter((entry) => entry.host === host && entry.ground.scope === scope && !entry.generated).length;
  return HOSTS.reduce((best, host) => count(host) > count(best) ? host : best);
}

/** `root` is null for the user's own folder. */
export function* starterCommand(
  given: string,
  body: string | null,
  host: Host,
  root: string | null,
  world: World,
): Asking<Starter> {
  const place = yield* placeToWrite(host, root, world);
  const { path, name: byPath } = fileFor(given, place);
  const name = place.layout?.foundBy === "contents" ? given : byPath;
  const file = { path, source: "the piped text", ground: place.ground, text: (body ?? "").replace(/\r\n?/g, "\n") };
  const { fields, header, body: written } = yield* readMarkdown(file, ["description"]);
  const template = written || `Explain this in plain words, with one example: ${host.writing.all}`;
  const description = textField(fields, "description") ??
    (written ? oneLine(firstLineOf(written), 60) : "Explain something in plain words");
  const facts = { name, description, hint: written ? null : "<topic>", agent: null, model: null, subtask: false };
  const own = { text: header?.text ?? "", keys: Object.keys(fields.values) };
  return {
    place,
    path,
    text: yield* commandFile(host, facts, template, host.writing.tomlKey ? undefined : own),
    call: [`/${name}`],
  };
}

function requireMatch(name: string, rule: RegExp, what: string): void {
  requireSafeName(name);
  if (!rule.test(name)) throw wrongCall(`"${name}" cannot be the name of ${what}`);
}

export function* starterMod(name: string, body: string | null, world: World): Asking<Starter> {
  requireMatch(name, MOD_COMMAND_ID, "a mod: use a-z, 0-9 and -");
  if (BUILT_INS.has(name)) throw wrongCall(`"${name}" cannot be the name of a mod, since a built-in has it`);
  const place = yield* placeToWrite(letta, null, world);
  const text = body ? `${body}\n` : `export default function activate(letta) {
  if (!letta.capabilities.commands) return;

  return letta.commands.register({
    id: "${name}",
    description: "Explain something in plain words",
    args: "[topic]",
    // A result may also be { type: "output", output } or { type: "handled" }.
    run: (ctx) => ({ type: "prompt", content: \`Explain \${ctx.args || "this project"} in plain words.\` }),
  });
}
`;
  return { place, path: join(place.path, "..", "mods", `${name}.ts`), text, call: [`/${name}`] };
}

export function* starterTool(name: string, body: string | null, root: string | null, world: World): Asking<Starter> {
  requireMatch(name, /^\w[\w-]{0,63}$/, "a tool: use letters, digits, _ and -");
  const place = yield* placeToWrite(opencode, root, world);
  const text = body ? `${body}\n` : `import { Plugin } from "@opencode/plugin";

export default Plugin.define({
  id: "local.${name}",
  async setup(ctx) {
    await ctx.tool.transform((tools) => {
      tools.add({
        name: "${name}",
        description: "Greet someone",
        input: { type: "object", properties: { who: { type: "string" } }, additionalProperties: false },
        execute: async ({ who = "world" }) => ({ content: \`Hello, \${who}\` }),
      });
    });
  },
});
`;
  return { place, path: join(place.path, "..", "plugins", `${name}.ts`), text, call: ["tool", "call", name] };
}
