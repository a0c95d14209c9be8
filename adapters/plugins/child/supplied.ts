import { Bun } from "./bun.ts";

async function openCodeV1(): Promise<object> {
  const { z } = await import("zod");
  return { tool: Object.assign((definition: unknown) => definition, { schema: z }) };
}

async function zod(): Promise<object> {
  const { z } = await import("zod");
  return { ...z, z, default: z };
}

const define = (plugin: unknown) => plugin;

/** The modules that the hosts give to users' code without their being installed. */
export const SUPPLIED: ReadonlyMap<string, () => object | Promise<object>> = new Map<
  string,
  () => object | Promise<object>
>([
  ["@opencode/plugin", () => ({ Plugin: { define } })],
  ["@opencode-ai/plugin", openCodeV1],
  ["@opencode-ai/plugin/tool", openCodeV1],
  ["zod", zod],
  ["zod/v4", zod],
  ["bun", () => Bun],
]);
