import { basename, join } from "node:path";
import { collect } from "../../base/collect.ts";
import { type LocatedText, trimText, verbatimText } from "../../base/located_text.ts";
import { orWarn } from "../../base/or_warn.ts";
import { isInside, resolvePath } from "../../base/paths.ts";
import { type Asking, moment } from "../../base/questions.ts";
import type { SourceFile, TrustScope } from "../../base/source.ts";
import { child, type Fields, listField, locatedField, textField } from "../../formats/fields.ts";
import { readMarkdown } from "../../formats/front_matter.ts";
import { yaml } from "../../formats/libraries.ts";
import type { Subscriber } from "../../model/command.ts";
import { type HostFolder, projectFolders } from "../../model/place.ts";
import type { Partials } from "../../template/handlebars/compile.ts";
import { readEach, readHostFile, readReferencedFile } from "../../workspace/read_source.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import { userFolderInForce } from "./folders.ts";

const KEYS = ["id", "model", "user_prompt", "system_prompt", "tools", "subscribe", "disable", "custom_rules"];

export interface ForgeAgent {
  readonly id: string;
  readonly fields: Fields;
  /** The body of an agent file, which is its system prompt. */
  readonly body?: LocatedText;
}

/** What Forge would have loaded for a command. */
export interface Workflow {
  /** The nearest `forge.yaml`. */
  readonly settings: Fields | null;
  readonly agents: readonly ForgeAgent[];
  /** The partials that an agent with this trust scope may read. */
  readonly partials: (trustScope: TrustScope) => Partials;
}

function templateField(fields: Fields, key: string): LocatedText | null {
  const template = trimText(locatedField(fields, key));
  return template.text ? template : null;
}

function* readAgentFile(file: SourceFile): Asking<ForgeAgent> {
  const { fields, body } = yield* readMarkdown(file, KEYS);
  const id = textField(fields, "id") ?? basename(file.path, ".md");
  return { id, fields, body: body.text ? body : undefined };
}

function* readSettings(root: HostFolder, workspace: Workspace): Asking<Fields | null> {
  const file = yield* readHostFile(workspace, root.trustScope, join(root.path, "forge.yaml"));
  return file && (yield* yaml()).readYaml(file);
}

function agentsIn(settings: Fields): ForgeAgent[] {
  const { agents } = settings.values;
  return (Array.isArray(agents) ? agents : []).flatMap((_, index) => {
    const fields = child(settings, "agents", index);
    return fields ? [{ id: String(fields.values.id ?? `agent ${index + 1}`), fields }] : [];
  });
}

/** Finds partials in the folder that `templates` names, or else in the user's. `reader` is whose template asks. */
function partialsOf(settings: Fields | null, user: HostFolder, reader: TrustScope, workspace: Workspace): Partials {
  return function* (name) {
    if (/[\\/]/.test(name)) return { whyMissing: "the name of a partial cannot hold a folder" };
    const named = settings && textField(settings, "templates");
    const trustScope = named ? settings.file.trustScope : reader;
    const folder = named ? resolvePath(trustScope.root, named, workspace.home) : join(user.path, "templates");
    const file = yield* readReferencedFile(workspace, trustScope, join(folder, name));
    if (!file) return { whyMissing: `slash looked in ${showPath(workspace, trustScope, folder) || "."}` };
    return /\.(hbs|md)$/.test(name) ? verbatimText(file.text, file, 0) : file.text;
  };
}

/** The folders whose Forge files count for a command: its own root and those above it. */
function rootsFor(trustScope: TrustScope, workspace: Workspace): HostFolder[] {
  if (trustScope.kind === "user") return projectFolders(workspace);
  // A file that was run from another project sees that project's files alone.
  if (!workspace.folders.includes(trustScope.root)) return [{ path: trustScope.root, trustScope, distance: 0 }];
  return projectFolders(workspace).filter(({ path }) => isInside(path, trustScope.root));
}

/** Of the agents with one id the first counts, unless it is disabled. */
function enabledAgents(agents: readonly ForgeAgent[]): ForgeAgent[] {
  const firstById = new Map(agents.toReversed().map((agent) => [agent.id, agent]));
  return agents.filter((agent) => firstById.get(agent.id) === agent && String(agent.fields.values.disable) !== "true");
}

/** Reads the settings and the agents that Forge would load for a command. */
export function* workflowOf(trustScope: TrustScope, workspace: Workspace): Asking<Workflow> {
  const user = yield* userFolderInForce(workspace);
  let settings: Fields | null = null;
  const agents: ForgeAgent[][] = [];
  for (const root of rootsFor(trustScope, workspace)) {
    const own = yield* orWarn(readSettings(root, workspace), "its agents are left out");
    settings ??= own;
    if (own) agents.push(agentsIn(own));
    agents.push(yield* readEach(workspace, root.trustScope, join(root.path, ".forge/agents"), readAgentFile));
  }
  agents.push(yield* readEach(workspace, user.trustScope, join(user.path, "agents"), readAgentFile));
  const partials = (reader: TrustScope) => partialsOf(settings, user, reader, workspace);
  return { settings, agents: enabledAgents(agents.flat()), partials };
}

/** The names of the events that an agent gets. */
export function subscriptionsOf({ fields }: ForgeAgent): string[] {
  const { subscribe } = fields.values;
  if (Array.isArray(subscribe)) return subscribe.map(String);
  return typeof subscribe === "string" ? listField(fields, "subscribe") : [];
}

export function* subscriberOf(
  { id, fields, body }: ForgeAgent,
  { settings, partials }: Workflow,
  workspace: Workspace,
): Asking<Subscriber> {
  const { local } = yield* moment();
  return {
    trustScope: fields.file.trustScope,
    isKnownToHost: basename(fields.file.path) !== "forge.yaml",
    hasOwnModel: textField(fields, "model") !== null,
    agent: id,
    model: textField(fields, "model") ?? (settings && textField(settings, "model")),
    tools: listField(fields, "tools"),
    prompt: templateField(fields, "user_prompt"),
    system: body ?? templateField(fields, "system_prompt"),
    partials: partials(fields.file.trustScope),
    variables: {
      variables: settings?.values.variables ?? {},
      suggestions: [],
      current_time: local,
      current_date: local.slice(0, 10),
      custom_rules: [settings?.values.custom_rules, fields.values.custom_rules].filter(Boolean).join("\n\n"),
      env: { cwd: workspace.cwd, os: workspace.os, shell: workspace.env("SHELL") ?? "", home: workspace.home },
    },
  };
}

/** The agents that get a command's event, in order. */
export function* subscribersOf(name: string, trustScope: TrustScope, workspace: Workspace): Asking<Subscriber[]> {
  const workflow = yield* workflowOf(trustScope, workspace);
  const subscribed = workflow.agents.filter((agent) => subscriptionsOf(agent).includes(name));
  return yield* collect(subscribed, (agent) => subscriberOf(agent, workflow, workspace));
}
