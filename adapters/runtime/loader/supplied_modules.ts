import { Bun } from "../bun/mod.ts";
import { bunSqlite } from "../bun/sqlite.ts";

/** The modules that the hosts give to users' code without their being installed, by name. `libraries.ts` adds more. */
export const suppliedModules = new Map<string, object>([
  ["@opencode/plugin", { Plugin: { define: (plugin: unknown) => plugin } }],
  ["bun", Bun],
  ["bun:sqlite", bunSqlite],
]);
