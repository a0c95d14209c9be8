// The modules that the hosts give to users' code without their being installed.
import { Bun, loadGlob } from "../bun/mod.ts";

type ModuleFactory = () => object | Promise<object>;

function openCodeV2(): object {
  return { Plugin: { define: (plugin: unknown) => plugin } };
}

async function openCodeV1(): Promise<object> {
  const { z } = await import("zod");
  const tool = (definition: unknown) => definition;
  return { tool: Object.assign(tool, { schema: z }) };
}

async function zod(): Promise<object> {
  const { z } = await import("zod");
  return { ...z, z, default: z };
}

async function bun(): Promise<object> {
  await loadGlob();
  return Bun;
}

const FACTORIES = new Map<string, ModuleFactory>([
  ["@opencode/plugin", openCodeV2],
  ["@opencode-ai/plugin", openCodeV1],
  ["@opencode-ai/plugin/tool", openCodeV1],
  ["zod", zod],
  ["zod/v4", zod],
  ["bun", bun],
  ["bun:sqlite", async () => (await import("../bun/sqlite.ts")).bunSqlite],
]);

const loaded = new Map<string, object>();

/** The supplied module of this name, or undefined if there is none. */
export async function importSupplied(specifier: string): Promise<object | undefined> {
  const module = loaded.get(specifier) ?? await FACTORIES.get(specifier)?.();
  if (module) loaded.set(specifier, module);
  return module;
}

/** Loads each supplied module whose name is in quotes in `source`, so that `requireSupplied` will find it. */
export async function preloadSupplied(source: string): Promise<void> {
  for (const name of FACTORIES.keys()) {
    if (source.includes(`"${name}"`) || source.includes(`'${name}'`)) await importSupplied(name);
  }
}

/** Loads each supplied module that is not installed, for a package, any of whose files may require one. */
export async function preloadMissing(isInstalled: (specifier: string) => boolean): Promise<void> {
  for (const name of FACTORIES.keys()) {
    if (!loaded.has(name) && !isInstalled(name)) await importSupplied(name);
  }
}

/** The supplied module of this name, if it has been loaded already. */
export function requireSupplied(specifier: string): object | undefined {
  return loaded.get(specifier);
}
