import { compareText } from "../../core/base/text.ts";
import type { CodeFile, Inventory, ToolInfo } from "../../core/model/code/plugin_protocol.ts";
import type { ToolRuleList } from "../../core/model/code/tool_call.ts";
import { fingerprints } from "./loader/imported_files.ts";
import type { Registered } from "./registrations.ts";
import type { Owner, Registry, Tool } from "./registry.ts";

async function describeTool({ owner, value: tool }: Registered<Owner, Tool>): Promise<ToolInfo> {
  return {
    name: tool.name,
    description: tool.description,
    input: await tool.input.describe(),
    output: await tool.output?.describe() ?? null,
    codemode: tool.codemode,
    source: owner.file.source,
  };
}

function toolsByName(registry: Registry): Registered<Owner, Tool>[] {
  return [...registry.tools().values()].sort((a, b) => compareText(a.value.name, b.value.name));
}

/** Describes the tools that a model may call. */
export async function toolsForModel(registry: Registry, ruleLists: readonly ToolRuleList[]): Promise<ToolInfo[]> {
  const offered: ToolInfo[] = [];
  for (const registered of toolsByName(registry)) {
    const tool = registered.value;
    if (await tool.refusal(ruleLists)) continue;
    const info = await describeTool(registered);
    // An MCP client rejects a result that does not fit the schema that it was promised.
    const keepsSchema = tool.codemode || !tool.mayBeRewritten?.();
    offered.push(keepsSchema ? info : { ...info, output: null });
  }
  return offered;
}

/** For each tool name that several files took, a message that names those files. */
function collisionsOf(registry: Registry, winners: readonly Registered<Owner, Tool>[]): Record<string, string> {
  const collisions = new Map<string, string>();
  for (const { owner, value: tool } of winners) {
    const sameName = registry.hosts().flatMap((host) => host.tools.all(tool.name));
    const rivals = sameName.filter(({ value }) => !value.isEdit);
    if (rivals.length < 2) continue;
    const losers = rivals.filter(({ value }) => value !== tool).map((loser) => loser.owner.file.source);
    const message = `the tool "${tool.name}" of ${owner.file.source} replaces that of ${losers.join(" and ")}`;
    collisions.set(tool.name, message);
  }
  return Object.fromEntries(collisions);
}

/** An inventory is written to a cache, and options and settings may hold API keys. */
function withoutSecrets({ options: _options, settings: _settings, ...file }: CodeFile): CodeFile {
  return file;
}

/** Describes the commands and tools that are loaded, as data that can be sent to slash. */
export async function inventoryOf(registry: Registry): Promise<Inventory> {
  const commands = registry.hosts().flatMap((host) => [...host.commands.current().values()]);
  const skillFolders = registry.hosts().flatMap((host) => [...host.skillFolders.current().values()]);
  const tools = toolsByName(registry);
  return {
    commands: commands.map(({ owner, value: command }) => ({ ...command, file: withoutSecrets(owner.file) })),
    skillFolders: skillFolders.map(({ owner, value: { path } }) => ({ path, file: withoutSecrets(owner.file) })),
    collisions: collisionsOf(registry, tools),
    tools: await Promise.all(tools.map(describeTool)),
    imported: fingerprints,
    dataRead: registry.dataRead,
  };
}
