import { getNodeValue, type Node, parse, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Failure } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import type { SourceFile } from "../base/source.ts";
import type { Fields, KeyPath } from "./fields.ts";
import { BACKSLASH_ESCAPE } from "./string_literal.ts";
import { syntaxFailure } from "./syntax_failure.ts";

/** What could be read of a JSON file, and its first fault. */
interface JsonReading {
  readonly fields: Fields;
  readonly failure: Failure | null;
}

/** Strings and comments, which are passed over, and a `{env:…}` or `{file:…}` that stands without quotes. */
const TOKENS = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)|(\{(?:env|file):[^{}\n]+\})/g;

/** Puts a string of the same length in the place of each unquoted substitution, so that every offset still holds. */
function maskSubstitutions(text: string): string {
  return text.replace(TOKENS, (token, unquoted?: string) => unquoted ? `"${"_".repeat(token.length - 2)}"` : token);
}

/** Gives each masked string the text that was written in its place. */
function restoreSubstitutions(node: Node, text: string): void {
  if (node.type === "string" && text[node.offset] === "{") {
    Object.assign(node, { value: text.slice(node.offset, node.offset + node.length) });
  }
  for (const child of node.children ?? []) restoreSubstitutions(child, text);
}

function fieldsOf(file: SourceFile, tree: Node | undefined): Fields {
  // Each object is indexed once, so that a file of many commands takes linear time.
  const members = new Map<Node, Map<unknown, Node>>();
  function memberOf(parent: Node, key: string | number): Node | undefined {
    if (parent.type === "array") return parent.children?.[Number(key)];
    if (!members.has(parent)) {
      members.set(parent, new Map(parent.children?.map((property) => [property.children?.[0]?.value, property])));
    }
    return members.get(parent)!.get(key);
  }

  /** Follows a path as far as the path exists, and says where that key and its value start. */
  function find(path: KeyPath): { keyOffset: number; valueOffset: number } {
    let value = tree;
    let keyOffset = value?.offset ?? 0;
    for (const key of path) {
      const member = value && memberOf(value, key);
      if (!member) break;
      keyOffset = member.offset;
      value = member.type === "property" ? member.children?.[1] : member;
    }
    return { keyOffset, valueOffset: value?.offset ?? keyOffset };
  }

  const values: unknown = tree && getNodeValue(tree);
  return {
    file,
    values: isRecord(values) ? values : {},
    offsetOf: (path) => find(path).keyOffset,
    literalOf(path) {
      const { valueOffset } = find(path);
      return file.text[valueOffset] === '"'
        ? { start: valueOffset + 1, escape: BACKSLASH_ESCAPE }
        : { start: valueOffset };
    },
  };
}

/** Turns the library's name for an error, such as `CommaExpected`, into words. */
function describeError({ error }: ParseError): string {
  return printParseErrorCode(error).replace(/\B[A-Z]/g, " $&").toLowerCase();
}

/** Reads JSON with comments and trailing commas, or with `isStrict` plain JSON alone. */
export function readJsonc(file: SourceFile, { isStrict = false } = {}): JsonReading {
  const invalid = (reason: string, offset: number) => syntaxFailure("JSON", reason, file, offset);
  const hasSubstitutions = /\{(env|file):/.test(file.text);
  const errors: ParseError[] = [];
  try {
    const text = hasSubstitutions ? maskSubstitutions(file.text) : file.text;
    const tree = parseTree(text, errors, {
      allowTrailingComma: !isStrict,
      allowEmptyContent: !isStrict,
      disallowComments: isStrict,
    });
    if (tree && hasSubstitutions) restoreSubstitutions(tree, file.text);
    const fields = fieldsOf(file, tree);
    const [first] = errors;
    if (first) return { fields, failure: invalid(describeError(first), first.offset) };
    const isObject = !tree || tree.type === "object";
    return { fields, failure: isObject ? null : invalid("the file must hold an object", 0) };
  } catch {
    // The parser collects syntax errors, so it throws only when it runs out of stack.
    return { fields: fieldsOf(file, undefined), failure: invalid("it is nested too deeply", 0) };
  }
}

/** The value of a text of JSON with comments, whatever its type. Throws if the text is invalid. */
export function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors[0]) throw new SyntaxError(`invalid JSON: ${describeError(errors[0])}`);
  return value;
}
