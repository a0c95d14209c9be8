import { basename, join } from "node:path";
import { type Asking, moment } from "../../ask.ts";
import type { Subscriber } from "../../command.ts";
import { child, type Fields, listField, textField } from "../../formats/fields.ts";
import { readMarkdown } from "../../formats/front_matter.ts";
import { yaml } from "../../formats/libraries.ts";
import { orWarn, readEach, readGuarded, readNamed } from "../../guard.ts";
import { type Base, isInForce, projectBases } from "../../host.ts";
import { isInside, resolvePath } from "../../paths.ts";
import type { Ground, SourceFile } from "../../source.ts";
import type { HandlebarsSource, Partials } from "../../template/handlebars.ts";
import { locator } from "../../template/parse_template.ts";
import type { World } from "../../world.ts";
import { userFolders } from "./user_folders.ts";

const KEYS = ["id", "model", "user_prompt", "system_prompt", "tools", "subscribe", "disable", "custom_rules"];

export interface ForgeAgent {
  readonly id: string;
  readonly fields: Fields;
  /** The body of an agent file, which is its system prompt. */
  readonly body?: HandlebarsSource;
}

/** What Forge would have loaded for a command. */
export interface Workflow {
  /** The nearest `forge.yaml`. */
  readonly settings: Fields | null;
  readonly agents: readonly ForgeAgent[];
  /** As an agent of this ground may read them. */
  readonly partials: (ground: Ground) => Partials;
}

function handlebarsAt(text: string, file: SourceFile, offset: () => number): HandlebarsSource {
  return { text, locate: locator({ file, offset }) };
}

function templateField(fields: Fields, key: string): HandlebarsSource | null {
  const text = textField(fields, key);
  return text === null ? null : handlebarsAt(text, fields.file, () => fields.offsetOf([key]));
}

function* readAgentFile(file: SourceFile): Asking<ForgeAgent> {
  const { fields, body, bodyOffset } = yield* readMarkdown(file, KEYS);
  const id = textField(fields, "id") ?? basename(file.path, ".md");
  return { id, fields, body: body ? handlebarsAt(body, file, () => bodyOffset) : undefined };
}

function* readSettings(base: Base, world: World): Asking<Fields | null> {
  const file = yield* readGuarded(world, base.ground, join(base.path, "forge.yaml"));
  return file && (yield* yaml()).readYaml(file);
}

function agentsIn(settings: Fields): ForgeAgent[] {
  const { agents } = settings.values;
  return (Array.isArray(agents) ? agents : []).flatMap((_, index) => {
    const fields = child(settings, "agents", index);
    return fields ? [{ id: String(fields.values.id ?? `agent ${index + 1}`), fields }] : [];
  });
}

function partialsOf(settings: Fields | null, user: Base, reader: Ground, world: World): Partials {
  return function* (name) {
    if (/[\\/]/.test(name)) return null;
    const named = settings && textField(settings, "templates");
    const ground = named ? settings.file.ground : reader;
    const folder = named ? resolvePath(ground.root, named, world.home) : join(user.path, "templates");
    const file = yield* readNamed(world, ground, join(folder, name));
    return file && (/\.(hbs|md)$/.test(name) ? handlebarsAt(file.text, file, () => 0) : file.text);
  };
}

export function* workflowOf(ground: Ground, world: World): Asking<Workflow> {
  const known = ground.scope === "user" || world.folders.includes(ground.root);
  const bases = known
    ? projectBases(world).filter(({ path }) => ground.scope === "user" || isInside(path, ground.root))
    : [{ path: ground.root, ground, distance: 0 }];
  const folders = userFolders(world);
  const user = (yield* isInForce(folders.at(-1)!)) ? folders.at(-1)! : folders[0]!;
  let settings: Fields | null = null;
  let agents: ForgeAgent[] = [];
  for (const base of bases) {
    const own = yield* orWarn(readSettings(base, world), "its agents are left out");
    settings ??= own;
    const files = yield* readEach(world, base.ground, join(base.path, ".forge/agents"), readAgentFile);
    agents = agents.concat(own ? agentsIn(own) : [], files);
  }
  agents = agents.concat(yield* readEach(world, user.ground, join(user.path, "agents"), readAgentFile));
  const first = new Map(agents.toReversed().map((agent) => [agent.id, agent]));
  const enabled = agents.filter((agent) =>
    first.get(agent.id) === agent && String(agent.fields.values.disable) !== "true"
  );
  return { settings, agents: enabled, partials: (reader) => partialsOf(settings, user, reader, world) };
}

export function subscriptionsOf({ fields }: ForgeAgent): string[] {
  const { subscribe } = fields.values;
  return Array.isArray(subscribe)
    ? subscribe.map(String)
    : typeof subscribe === "string"
    ? listField(fields, "subscribe")
    : [];
}

export function* subscriberOf(
  { id, fields, body }: ForgeAgent,
  { settings, partials }: Workflow,
  world: World,
): Asking<Subscriber> {
  const { local } = yield* moment();
  return {
    ground: fields.file.ground,
    agent: id,
    model: textField(fields, "model") ?? (settings && textField(settings, "model")),
    tools: listField(fields, "tools"),
    prompt: templateField(fields, "user_prompt"),
    system: body ?? templateField(fields, "system_prompt"),
    partials: partials(fields.file.ground),
    variables: {
      variables: settings?.values.variables ?? {},
      suggestions: [],
      current_time: local,
      current_date: local.slice(0, 10),
      custom_rules: [settings?.values.custom_rules, fields.values.custom_rules].filter(Boolean).join("\n\n"),
      env: { cwd: world.cwd, os: world.os, shell: world.env("SHELL") ?? "", home: world.home },
    },
  };
}

/** The agents that get a command's event, in order. */
export function* subscribersOf(name: string, ground: Ground, world: World): Asking<Subscriber[]> {
  const workflow = yield* workflowOf(ground, world);
  const subscribers: Subscriber[] = [];
  for (const agent of workflow.agents) {
    if (subscriptionsOf(agent).includes(name)) subscribers.push(yield* subscriberOf(agent, workflow, world));
  }
  return subscribers;
}
