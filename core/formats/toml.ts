import { parse, stringify, TomlError } from "smol-toml";
import { Failure, messageOf } from "../failure.ts";
import type { SourceFile } from "../source.ts";
import type { Fields, KeyPath } from "./fields.ts";

export function readToml(file: SourceFile): Fields {
  const offsetOf = ([key]: KeyPath): number =>
    /^[\w-]+$/.test(String(key ?? ""))
      ? Math.max(0, file.text.search(new RegExp(`^[ \\t]*"?${key}"?[ \\t]*=`, "m")))
      : 0;
  try {
    return { file, values: parse(file.text), offsetOf };
  } catch (error) {
    const { line, column } = error instanceof TomlError ? error : { line: 1, column: 1 };
    const offset = file.text.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
    const reason = messageOf(error).split("\n")[0]!.replace("Invalid TOML document: ", "");
    throw new Failure(`invalid TOML: ${reason}`, { file, offset });
  }
}

/** Text of several lines is written as it reads, where a literal string can hold it. */
export function printToml(values: Readonly<Record<string, string>>): string {
  const readsAsIs = (text: string) => text.includes("\n") && !/'''|[^\P{Cc}\n\t]/u.test(text);
  return Object.entries(values)
    .map(([key, text]) => readsAsIs(text) ? `${key} = '''\n${text}\n'''\n` : `${stringify({ [key]: text }).trim()}\n`)
    .join("");
}
