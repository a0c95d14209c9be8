// The supplied modules that are made of zod. zod is slow to load, so only code that may import one gets them.
import { z } from "zod";
import { OPENCODE_TOOL_MODULES, suppliedModules, ZOD_MODULES } from "./supplied_modules.ts";

const tool = Object.assign((definition: unknown) => definition, { schema: z });
for (const name of OPENCODE_TOOL_MODULES) suppliedModules.set(name, { tool });
const zod = { ...z, z };
for (const name of ZOD_MODULES) suppliedModules.set(name, zod);
