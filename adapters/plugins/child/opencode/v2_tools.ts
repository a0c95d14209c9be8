import { isRecord } from "../../../../core/base/is_record.ts";
import type { ToolResult } from "../../../../core/model/plugin_protocol.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner, Tool, ToolCallControls } from "../registry.ts";
import { schemaOf } from "../schema/schema_of.ts";
import { asText, propertiesOf, requireFunction, textOfContent, type UserObject } from "../user_values.ts";
import { runWithHooks } from "./hooks.ts";
import { type CallIds, toToolName } from "./names.ts";

/** A tool with an output schema must return `{output}`, and a tool without one must return `{content}`. */
function toToolResult({ content, output }: UserObject, hasOutputSchema: boolean): ToolResult {
  const text = textOfContent(content);
  if (hasOutputSchema) {
    if (output === undefined) throw new Error("it has an output schema, so it must return {output}");
    return { text: text ?? asText(output), value: output };
  }
  if (output !== undefined) throw new Error("it returned {output}, but has no output schema");
  if (text === null) throw new Error("it must return {content}");
  return { text, value: text || null };
}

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
  const output = definition.output ? schemaOf(definition.output, "output") : null;
  return {
    name,
    path,
    description: String(definition.description ?? ""),
    input: schemaOf(definition.input),
    output,
    codemode: options.codemode !== false,
    definition,
    async run(input, turn) {
      const result = await runWithHooks(owner, name, input, async (finalInput, ids) => {
        const returned = await execute.call(definition, finalInput, toolContext(name, ids, turn));
        if (!isRecord(returned)) throw new Error("it must return {content} or {output}, not a bare value");
        return returned;
      });
      return toToolResult(result, output !== null);
    },
  };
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
    undoSteps.push(tools.hide(owner, id));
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
