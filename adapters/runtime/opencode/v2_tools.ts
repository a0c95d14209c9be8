import { VERSION_2 } from "../../../core/hosts/opencode/permission_rules.ts";
import { refusalByLists } from "../../../core/plugins/tool_rules.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner, Tool, ToolCallControls } from "../registry.ts";
import { schemaOf } from "../schema/schema_of.ts";
import { propertiesOf, requireFunction, type UserObject } from "../user_values.ts";
import { hasAfterHook, runWithHooks } from "./hooks.ts";
import { type CallIds, toToolName } from "./names.ts";
import { checkResult, originalOf, type OriginalResult, toToolResult } from "./v2_result.ts";

function toolContext(name: string, ids: CallIds, turn: ToolCallControls): object {
  return {
    ...ids,
    signal: turn.signal,
    progress(data: unknown) {
      turn.progress({ kind: "note", text: `${name}: ${JSON.stringify(data)}` });
      return Promise.resolve();
    },
  };
}

function toTool(owner: Owner, definition: UserObject): Tool {
  if (typeof definition.name !== "string" || !definition.name) throw new Error("a tool needs a name");
  const options = propertiesOf(definition.options);
  const namespace = options.namespace ? String(options.namespace).split(".") : [];
  const path = [...namespace, definition.name].map(toToolName);
  const name = path.join("_");
  const execute = requireFunction(definition.execute, `execute of the tool "${name}"`);
  const tool: Tool = {
    name,
    path,
    description: String(definition.description ?? ""),
    input: schemaOf(definition.input),
    output: definition.output ? schemaOf(definition.output, "output") : null,
    codemode: options.codemode !== false,
    definition,
    refusal: (ruleLists) => refusalByLists(String(options.permission ?? name), VERSION_2, ruleLists),
    mayBeRewritten: () => hasAfterHook(owner),
    async run(input, turn) {
      let original: OriginalResult | undefined;
      const result = await runWithHooks(owner, name, input, async (finalInput, ids) => {
        const returned = await execute.call(definition, finalInput, toolContext(name, ids, turn));
        const checked = await checkResult(tool, returned, turn);
        original = originalOf(checked);
        return checked;
      });
      return toToolResult(result, original);
    },
  };
  return tool;
}

/** The definitions of the tools that version 2 plugins have added, each with its full name as `id`. */
export function listTools(owner: Owner): UserObject[] {
  const definitions: UserObject[] = [];
  for (const { value: tool } of owner.host.tools.current().values()) {
    if (tool.definition) definitions.push({ ...tool.definition, id: tool.name });
  }
  return definitions;
}

/** What `ctx.tool.transform` hands to a plugin. Each change adds a function that takes it back to `undoSteps`. */
export function createToolEditor(owner: Owner, undoSteps: Unregister[]): object {
  const { tools } = owner.host;

  function get(id: string): UserObject | undefined {
    return listTools(owner).find((definition) => definition.id === id);
  }

  function register(tool: Tool): void {
    undoSteps.push(tools.add(owner, tool.name, tool));
  }

  function remove(id: string): void {
    undoSteps.push(tools.add(owner, id, null));
  }

  function update(id: string, edit: (definition: UserObject) => void): void {
    const original = get(id);
    if (!original) return;
    const edited = { ...original, options: { ...propertiesOf(original.options) } };
    edit(edited);
    const author = tools.get(id)!.owner;
    // The edit may have changed the tool's name, so the old name is removed first.
    remove(id);
    register({ ...toTool(author, edited), isEdit: true });
  }

  return {
    add: (definition: UserObject) => register(toTool(owner, definition)),
    update,
    remove,
    get,
    list: () => listTools(owner),
    namespace() {},
  };
}
