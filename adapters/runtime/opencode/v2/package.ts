// What slash supplies as `@opencode/plugin`. The real one's namespaces are Effect's schemas, of which plugins mostly
// use those that make ids.
import { stubApi } from "../../unavailable.ts";
import { toModelRef } from "../names.ts";

const same = (value: unknown) => value;
const PLAIN = { make: same };

function parseModel(text: string): object {
  if (!/^[^/#]+\/[^#]+(#[^#]+)?$/.test(text)) throw new Error(`"${text}" is no model of the form provider/id`);
  return toModelRef(text);
}

function failByName(path: readonly string[]): never {
  throw new Error(`slash supplies no ${path.join(".")}: install @opencode/plugin beside the plugin`);
}

const NAMESPACES: Record<string, object> = {
  Agent: { ID: PLAIN, Name: PLAIN },
  Model: { ID: PLAIN, VariantID: PLAIN, Ref: { make: same, parse: parseModel } },
  Provider: { ID: PLAIN },
  Skill: { ID: PLAIN, Name: PLAIN, Info: PLAIN },
};
const OTHER_NAMESPACES =
  "Artifact Command Connection Credential Integration Location Mcp PersistentPty Reference Rpc Vcs WebSearch Worktree";

const names = [...Object.keys(NAMESPACES), ...OTHER_NAMESPACES.split(" ")];

export const opencodePlugin: object = {
  Plugin: { define: same },
  ...Object.fromEntries(names.map((name) => [name, stubApi(failByName, NAMESPACES[name], [name])])),
};
