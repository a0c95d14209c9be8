import { VERSION_2 } from "../../../../core/hosts/opencode/code/permission_rules.ts";
import type { ToolResult } from "../../../../core/model/code/tool_call.ts";
import { refusalByLists } from "../../../../core/plugins/tool_rules.ts";
import type { Owner, Tool, ToolCallControls } from "../../registry.ts";
import { checkInput, requireAllowed } from "../../run_tool.ts";
import { schemaOf } from "../../schema/schema_of.ts";
import { propertiesOf, requireFunction, type UserFunction, type UserObject } from "../../user_values.ts";
import { hasAfterHook, runWithHooks } from "../hooks.ts";
import { type CallIds, toToolName } from "../names.ts";
import { checkResult, originalOf, type OriginalResult, toToolResult } from "./result.ts";
import type { Changes } from "./transforms.ts";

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

async function run(owner: Owner, called: Tool, input: unknown, turn: ToolCallControls): Promise<ToolResult> {
  let original!: OriginalResult;

  const executeOf = (tool: Tool) => async (finalInput: unknown, ids: CallIds) => {
    const definition = tool.definition as { execute: UserFunction };
    const returned = await definition.execute(await checkInput(tool, finalInput), toolContext(tool.name, ids, turn));
    const checked = await checkResult(tool, returned, turn);
    original = originalOf(checked);
    return checked;
  };

  async function findOther(name: string): Promise<ReturnType<typeof executeOf>> {
    const other = owner.host.tools.get(name);
    if (!other?.value.definition) throw new Error(`a hook chose the tool ${name}, which no plugin of version 2 has`);
    await requireAllowed(other.owner, other.value, turn);
    return executeOf(other.value);
  }

  const result = await runWithHooks(owner, called.name, input, executeOf(called), {
    keepsTool: turn.isFromScript,
    findOther,
  });
  return toToolResult(result, original);
}

function toTool(owner: Owner, definition: UserObject): Tool {
  if (typeof definition.name !== "string" || !definition.name) throw new Error("a tool needs a name");
  const options = propertiesOf(definition.options);
  const namespace = options.namespace ? String(options.namespace).split(".") : [];
  const path = [...namespace, definition.name].map(toToolName);
  const name = path.join("_");
  requireFunction(definition.execute, `execute of the tool "${name}"`);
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
    checksInput: true,
    run: (input, turn) => run(owner, tool, input, turn),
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

/** What `ctx.tool.transform` hands to a plugin. */
export function createToolEditor(owner: Owner, { rank, undoSteps }: Changes): object {
  const { tools } = owner.host;

  function get(id: string): UserObject | undefined {
    return listTools(owner).find((definition) => definition.id === id);
  }

  function register(tool: Tool): void {
    undoSteps.push(tools.add(owner, tool.name, tool, rank));
  }

  function remove(id: string): void {
    undoSteps.push(tools.add(owner, id, null, rank));
  }

  function update(id: string, edit: (definition: UserObject) => void): void {
    const original = get(id);
    if (!original) return;
    const edited: UserObject & { options: UserObject } = {
      ...original,
      options: { ...propertiesOf(original.options) },
    };
    edit(edited);
    // As in OpenCode, an edit cannot rename a tool.
    edited.options = { ...edited.options, namespace: propertiesOf(original.options).namespace };
    register({ ...toTool(tools.get(id)!.owner, { ...edited, name: original.name }), isEdit: true });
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
