// The libraries that users' code may want in the middle of an import, when a hook cannot wait for them. They are slow to
// load, so `loadLibrariesFor` loads this module only for code that may need one.
import { parse as parseToml } from "smol-toml";
import { parseJsonc } from "../../../core/formats/jsonc.ts";
import { loadYaml } from "../../../core/formats/yaml.ts";
import { Glob } from "../bun/glob.ts";
import { Bun } from "../bun/mod.ts";
import { parsers } from "./source.ts";

Object.assign(parsers, { jsonc: parseJsonc, toml: parseToml, yaml: loadYaml });
Object.assign(Bun, { Glob });
