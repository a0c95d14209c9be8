import { basename, extname } from "node:path";
import { isRecord } from "../../../../core/base/is_record.ts";
import { permissionOfV1Tool, VERSION_1 } from "../../../../core/hosts/opencode/code/permission_rules.ts";
import { cannotAsk, refusalByLists, refusalByRules } from "../../../../core/plugins/tool_rules.ts";
import type { Owner, Tool, ToolCallControls } from "../../registry.ts";
import { checkInput } from "../../run_tool.ts";
import { schemaOf, schemaOfFields } from "../../schema/schema_of.ts";
import { isFunction, propertiesOf, type UserFunction, type UserObject } from "../../user_values.ts";
import { runWithHooks, textOfResult } from "../hooks.ts";
import { agentOf, type CallIds, toToolName } from "../names.ts";
import { rulesOfPlugins } from "./config.ts";
import { filesOf } from "../v2/result.ts";

function looksLikeTool(value: unknown): value is UserObject & { execute: UserFunction } {
  return isRecord(value) && isFunction(value.execute) && ("description" in value || "args" in value);
}

function toolContext(owner: Owner, name: string, ids: CallIds, turn: ToolCallControls): object {
  const { cwd, project } = owner.registry.environment;
  return {
    ...ids,
    callID: ids.id,
    directory: cwd,
    worktree: project,
    abort: turn.signal,
    metadata() {},
    // A user who typed the call has approved it already.
    ask: () => turn.caller === "user" ? Promise.resolve() : Promise.reject(new Error(cannotAsk(`the tool ${name}`))),
  };
}

/** Puts what a tool returned into the shape of version 2. Only hooks read its title and metadata. */
function toResult(returned: unknown): UserObject {
  const fields: UserObject = isRecord(returned) ? returned : { output: returned };
  const { output, title, metadata, attachments } = fields;
  if (typeof output !== "string") throw new Error("it must return a string, or {output: string}");
  return { content: output, title, metadata: { ...propertiesOf(metadata), truncated: false }, attachments };
}

/** Registers a tool written for version 1 of the plugin API. A value that does not look like one is ignored. */
export function addV1Tool(owner: Owner, givenName: string, definition: unknown): void {
  if (!looksLikeTool(definition)) return;
  const { execute } = definition;
  const name = toToolName(givenName);
  const permission = permissionOfV1Tool(name);
  // `args` is either one schema for the whole input, or an object with a schema for each field.
  const args = propertiesOf(definition.args);
  const tool: Tool = {
    name,
    path: [name],
    description: String(definition.description ?? ""),
    input: "~standard" in args ? schemaOf(args) : schemaOfFields(args),
    output: null,
    codemode: true,
    checksInput: true,
    refusal: (ruleLists) =>
      refusalByLists(permission, VERSION_1, ruleLists) ?? refusalByRules(permission, rulesOfPlugins(agentOf(owner))),
    async run(input, turn) {
      const result = await runWithHooks(owner, name, input, async (finalInput, ids) => {
        const returned = await execute.call(
          definition,
          await checkInput(tool, finalInput),
          toolContext(owner, name, ids, turn),
        );
        return toResult(returned);
      });
      const text = textOfResult(result);
      return { text, value: text || null, files: filesOf(result) };
    },
  };
  owner.host.tools.add(owner, name, tool);
}

/** Registers a tool file's exports. In `math.ts` the default export is named `math`, and `add` is named `math_add`. */
export function activateToolFile(exports: UserObject, owner: Owner): void {
  const stem = basename(owner.file.path, extname(owner.file.path));
  for (const [key, value] of Object.entries(exports)) {
    addV1Tool(owner, key === "default" ? stem : `${stem}_${key}`, value);
  }
}
