// What a version 2 tool returns, from the check of its schema to what the hooks leave of it.
import { isRecord } from "../../../../core/base/is_record.ts";
import type { ToolFile, ToolResult } from "../../../../core/model/code/tool_call.ts";
import { parsedOrText } from "../../../../core/plugins/tool_input.ts";
import type { Tool, ToolCallControls } from "../../registry.ts";
import { describeIssues } from "../../schema/schema.ts";
import { asText, copyAsJson, propertiesOf, textOfContent, type UserObject } from "../../user_values.ts";
import { textOfResult } from "../hooks.ts";

/** A result as it was before the hooks, which may edit the tool's own object in place. */
export interface OriginalResult {
  readonly text: string;
  readonly outputJson: string | undefined;
  /** Whether the tool gave no content, so that the text is only its output written out. */
  readonly isTextOfOutput: boolean;
}

/** Zod's schemas, and others like them, decide what the output is. JSON Schema and Effect's only describe it. */
function isParser(schema: unknown): boolean {
  const properties = propertiesOf(schema);
  return "~standard" in properties && !properties.ast;
}

/** Checks what a tool returned. The output becomes what its schema makes of it, without the fields that Zod drops. */
export async function checkResult(tool: Tool, returned: unknown, turn: ToolCallControls): Promise<UserObject> {
  if (!isRecord(returned)) throw new Error("it must return {content} or {output}, not a bare value");
  if (!tool.output) {
    if (returned.output !== undefined) throw new Error("it returned {output}, but has no output schema");
    if (textOfContent(returned.content) === null) throw new Error("it must return {content}");
    return returned;
  }
  if (returned.output === undefined) throw new Error("it has an output schema, so it must return {output}");

  const validation = await tool.output.validate(returned.output);
  if (!validation.issues) return { ...returned, output: copyAsJson(validation.value) };
  const text = `the output of ${tool.name} does not fit its schema: ${describeIssues(validation.issues)}`;
  // An MCP client was promised the schema and sees no warnings, so for it the call has failed.
  if (turn.caller === "client" || isParser(tool.definition?.output)) throw new Error(text);
  turn.progress({ kind: "warning", text });
  return returned;
}

/** Takes note of a result that is about to go to the hooks. */
export function originalOf(result: UserObject): OriginalResult {
  return {
    text: textOfResult(result),
    outputJson: JSON.stringify(result.output),
    isTextOfOutput: typeof result.content !== "string" && !propertiesOf(result.content).length,
  };
}

/** The images and other files of a result: the `file` parts of version 2, and the `attachments` of version 1. */
export function filesOf({ content, attachments }: UserObject): ToolFile[] {
  const parts = [content].flat().filter(isRecord).filter(({ type }) => type === "file");
  return [...parts, ...[attachments].flat().filter(isRecord)].map(({ uri, url, mime, name, filename }) => ({
    url: String(uri ?? url ?? ""),
    mime: String(mime ?? "application/octet-stream"),
    name: String(name ?? filename ?? "") || null,
  }));
}

/**
 * What the hooks left of a result. Where the text was only the output written out, what a hook takes out of either is
 * gone from both.
 */
function textAndValueOf(result: UserObject, original: OriginalResult): ToolResult {
  const { output } = result;
  const text = textOfResult(result);
  if (output === undefined) return { text, value: text || null };
  if (original.isTextOfOutput && text === original.text) return { text: asText(output), value: output };

  // A hook that only adds to the text hides nothing, and one that edits the output has seen to both.
  const isRedacted = !text.includes(original.text) && JSON.stringify(output) === original.outputJson;
  if (!isRedacted || !original.isTextOfOutput) return { text, value: output, isRedacted };
  return { text, value: typeof output === "string" ? text : parsedOrText(text), isRedacted };
}

export function toToolResult(result: UserObject, original: OriginalResult): ToolResult {
  return { ...textAndValueOf(result, original), files: filesOf(result) };
}
