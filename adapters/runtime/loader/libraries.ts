// The libraries that users' code may want in the middle of an import, when a hook cannot wait for them. They are slow to
// load, so `importFile` loads this module only for code that may need one.
import { parse as parseToml } from "smol-toml";
import { z } from "zod";
import { parseJsonc } from "../../../core/formats/jsonc.ts";
import { loadYaml } from "../../../core/formats/yaml.ts";
import { Glob } from "../bun/glob.ts";
import { Bun } from "../bun/mod.ts";
import { parsers } from "./source.ts";
import { suppliedModules } from "./supplied_modules.ts";

const tool = Object.assign((definition: unknown) => definition, { schema: z });
for (const name of ["@opencode-ai/plugin", "@opencode-ai/plugin/tool"]) suppliedModules.set(name, { tool });
for (const name of ["zod", "zod/v4"]) suppliedModules.set(name, { ...z, z });
Object.assign(parsers, { jsonc: parseJsonc, toml: parseToml, yaml: loadYaml });
Object.assign(Bun, { Glob });
