import { isRecord } from "../../../../core/base/is_record.ts";
import type { ToolResult } from "../../../../core/model/plugin_protocol.ts";
import { type Owner, ownHost, type Tool } from "../registry.ts";
import { schemaOf } from "../schema.ts";
import { asText, requireFunction, textOfContent, type Written } from "../values.ts";
import { type Returned, runGuarded, toolName } from "./hooks.ts";

function resultOf({ content, output }: Returned, hasSchema: boolean): ToolResult {
  const text = textOfContent(content);
  if (hasSchema && output === undefined) throw new Error("it has an output schema, so it must return {output}");
  if (!hasSchema && output !== undefined) throw new Error("it returned {output}, but has no output schema");
  if (!hasSchema && text === null) throw new Error("it must return {content}");
  return { text: text ?? asText(output), value: hasSchema ? output : text || null };
}

function toolOf(owner: Owner, written: Written): Tool {
  if (typeof written.name !== "string" || !written.name) throw new Error("a tool needs a name");
  const { codemode, namespace } = Object(written.options);
  const path = [...namespace ? String(namespace).split(".") : [], written.name].map(toolName);
  const name = path.join("_");
  const execute = requireFunction(written.execute, `execute of the tool "${name}"`);
  const output = written.output ? schemaOf(written.output, "output") : null;
  return {
    name,
    path,
    description: String(written.description ?? ""),
    input: schemaOf(written.input),
    output,
    codemode: codemode !== false,
    definition: written,
    async run(input, turn) {
      const progress = (data: unknown) =>
        Promise.resolve(turn.progress({ kind: "note", text: `${name}: ${JSON.stringify(data)}` }));
      const returned = await runGuarded(owner, name, input, async (input, ids) => {
        const result = await execute.call(written, input, { ...ids, signal: turn.signal, progress });
        if (!isRecord(result)) throw new Error("it must return {content} or {output}, not a bare value");
        return result;
      });
      return resultOf(returned, output !== null);
    },
  };
}

export function listTools(owner: Owner): Written[] {
  return [...ownHost(owner).tools.current().values()].flatMap(({ value: { name, definition } }) =>
    definition ? [{ ...definition, id: name }] : []
  );
}

/** What `ctx.tool.transform` hands to a plugin. Each change adds the means to take it back to `undo`. */
export function toolEditor(owner: Owner, undo: (() => void)[]): object {
  const { tools } = ownHost(owner);
  const get = (id: string) => listTools(owner).find((tool) => tool.id === id);
  const add = (tool: Tool) => void undo.push(tools.add(owner, tool.name, tool));
  const remove = (id: string) => void undo.push(tools.add(owner, id, null));
  return {
    add: (written: Written) => add(toolOf(owner, written)),
    update(id: string, change: (tool: Written) => void) {
      const found = get(id);
      if (!found) return;
      const edited = { ...found, options: { ...Object(found.options) } };
      change(edited);
      const author = tools.current().get(id)!.owner;
      remove(id);
      add({ ...toolOf(author, edited), isEdit: true });
    },
    remove,
    get,
    list: () => listTools(owner),
    namespace() {},
  };
}
