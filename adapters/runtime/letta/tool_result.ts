import { isRecord } from "../../../core/base/is_record.ts";
import { counted } from "../../../core/base/text.ts";
import type { ToolFile } from "../../../core/model/code/tool_call.ts";
import { isTextPart, propertiesOf, type UserObject } from "../user_values.ts";

function isImagePart(part: unknown): part is UserObject {
  return isRecord(part) && part.type === "image";
}

function isListOfParts(value: unknown): value is UserObject[] {
  return Array.isArray(value) && value.every((part) => isTextPart(part) || isImagePart(part));
}

function textOfParts(parts: readonly unknown[]): string {
  return parts.filter(isTextPart).map(({ text }) => text).filter((text) => typeof text === "string").join("\n");
}

function describeFiles(files: readonly unknown[]): string {
  const paths = files.filter((file) => typeof file === "string");
  return paths.length ? [`Found ${counted(paths.length, "file")}`, ...paths].join("\n") : "No files found";
}

/** The text that Letta gives the model for what a tool returned. The first field that Letta knows decides. */
export function textOfResult(returned: unknown): string {
  if (returned === null || returned === undefined) return "";
  if (typeof returned === "string") return returned;
  if (isListOfParts(returned)) return textOfParts(returned);
  if (!isRecord(returned)) return JSON.stringify(returned) ?? "";

  const { message, content, output, files, killed, error, todos } = returned;
  if (typeof message === "string") return Object.keys(returned).length > 1 ? JSON.stringify(returned) : message;
  if (typeof content === "string") return content;
  if (isListOfParts(content) || (Array.isArray(content) && textOfParts(content))) return textOfParts(content);
  if (typeof output === "string") return output;
  // Letta reads a mod's result as it reads those of its own tools, which have these fields.
  if (Array.isArray(files)) return describeFiles(files);
  if (killed === true) return "Process killed successfully";
  if (killed === false) return "Failed to kill process (may have already exited)";
  if (typeof error === "string") return error;
  if (Array.isArray(todos)) return `Updated ${counted(todos.length, "todo")}`;
  return JSON.stringify(returned);
}

/** Whether what a tool returned says that the tool failed. */
export function isFailedResult(returned: unknown): boolean {
  const { status, isError, success } = propertiesOf(returned);
  return status === "error" || isError === true || success === false;
}

function fileOfImage({ source }: UserObject): ToolFile {
  const { url, data, media_type: mime = "application/octet-stream" } = propertiesOf(source);
  return { url: String(data ? `data:${mime};base64,${data}` : url ?? ""), mime: String(mime), name: null };
}

/** The images that Letta would show the model beside the text. */
export function imagesOfResult(returned: unknown): ToolFile[] {
  const parts = isRecord(returned) ? returned.content : returned;
  return isListOfParts(parts) ? parts.filter(isImagePart).map(fileOfImage) : [];
}
