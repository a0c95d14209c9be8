import { compareText } from "../../../core/base/text.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import type {
  CodeCommand,
  CodeFile,
  Inventory,
  Invocation,
  ParentMethods,
  Surroundings,
  ToolCaller,
  ToolResult,
} from "../../../core/model/plugin_protocol.ts";
import type { Outcome } from "../../../core/model/result.ts";
import type { Caller, Turn } from "../peer.ts";
import { Ledger, type Registered } from "./ledger.ts";
import type { Schema } from "./schema.ts";

/** A file of users' code, as the owner of what it registers. */
export interface Owner {
  readonly file: CodeFile;
  readonly registry: Registry;
  readonly warn: (text: string) => void;
  failed: boolean;
}

export interface Command extends Omit<CodeCommand, "file"> {
  /** A template has `rewrite` instead. */
  readonly run?: (invocation: Invocation, turn: Turn) => Promise<Outcome>;
  readonly rewrite?: (call: Invocation & { readonly prompt: string }) => Promise<string>;
}

/** What a tool has besides its input. */
export interface ToolTurn extends Turn {
  readonly caller: ToolCaller;
}

export interface Tool {
  readonly name: string;
  /** The keys that lead to it from a script's `tools`. */
  readonly path: readonly string[];
  readonly description: string;
  readonly input: Schema;
  readonly output: Schema | null;
  readonly codemode: boolean;
  /** Takes input that has passed its schema. */
  readonly run: (input: unknown, turn: ToolTurn) => Promise<ToolResult>;
  /** The object that its plugin gave, for later plugins to edit. */
  readonly definition?: Record<string, unknown>;
  /** Set where it is an edit of the tool that had its name, not a rival. */
  readonly isEdit?: boolean;
}

export type Hook = (...values: unknown[]) => unknown;

export interface HostRegistry {
  readonly commands: Ledger<Command>;
  readonly tools: Ledger<Tool>;
  readonly hooks: Ledger<Hook>;
}

/** All that is loaded in this process. */
export interface Registry {
  readonly surroundings: Surroundings;
  readonly parent: Caller<ParentMethods>;
  readonly hosts: (id: string) => HostRegistry;
  readonly disposers: { readonly owner: Owner; readonly dispose: () => unknown }[];
  /** Aborted before the disposers run. */
  readonly ending: AbortController;
}

export function createRegistry(surroundings: Surroundings, parent: Registry["parent"]): Registry {
  const byHost = new Map(
    HOSTS.map((
      { id },
    ): [string, HostRegistry] => [id, { commands: new Ledger(), tools: new Ledger(), hooks: new Ledger() }]),
  );
  return { surroundings, parent, hosts: (id) => byHost.get(id)!, disposers: [], ending: new AbortController() };
}

export function ownHost({ registry, file }: Owner): HostRegistry {
  return registry.hosts(file.host);
}

export function addDisposer(owner: Owner, dispose: unknown): void {
  if (typeof dispose === "function") owner.registry.disposers.push({ owner, dispose: () => dispose() });
}

/** The tool that answers to each name. The earlier host's wins. */
export function toolsOf(registry: Registry): Map<string, Registered<Tool>> {
  return new Map(HOSTS.toReversed().flatMap(({ id }) => [...registry.hosts(id).tools.current()]));
}

export async function inventoryOf(registry: Registry): Promise<Omit<Inventory, "imported">> {
  const commands = HOSTS.flatMap(({ id }) => [...registry.hosts(id).commands.current().values()])
    .map(({ owner, value }) => ({ ...value, file: owner.file }));
  const collisions: [string, string][] = [];
  const sorted = [...toolsOf(registry)].sort(([a], [b]) => compareText(a, b));
  const tools = await Promise.all(sorted.map(async ([name, { owner, value: tool }]) => {
    const { source } = owner.file;
    const rivals = HOSTS.flatMap(({ id }) => registry.hosts(id).tools.all(name)).filter(({ value }) => !value.isEdit);
    const others = rivals.filter(({ value }) => value !== tool).map((rival) => rival.owner.file.source);
    if (rivals.length > 1) {
      collisions.push([name, `the tool "${name}" of ${source} replaces that of ${others.join(" and ")}`]);
    }
    const [input, output] = [await tool.input.describe(), await tool.output?.describe() ?? null];
    return { name, description: tool.description, input, output, codemode: tool.codemode, source };
  }));
  return { commands, tools, collisions: Object.fromEntries(collisions) };
}
