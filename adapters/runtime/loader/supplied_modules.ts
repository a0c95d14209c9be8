import { Bun } from "../bun/mod.ts";
import { bunSqlite } from "../bun/sqlite.ts";
import { opencodePlugin } from "../opencode/v2/package.ts";

/** The modules that the hosts give to users' code without their being installed, by name. `zod_modules.ts` adds more. */
export const suppliedModules = new Map<string, object>([
  ["@opencode/plugin", opencodePlugin],
  ["bun", Bun],
  ["bun:sqlite", bunSqlite],
]);

export const ZOD_MODULES = ["zod", "zod/v4"];
/** The modules that give `tool`, whose `schema` is zod. */
export const OPENCODE_TOOL_MODULES = ["@opencode-ai/plugin", "@opencode-ai/plugin/tool"];

/** The modules of Node in which slash has replaced functions. An import by name from Deno would give the originals. */
export const patchedModules = new Set(["child_process", "process"]);
