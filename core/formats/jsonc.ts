import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { Failure } from "../failure.ts";
import type { SourceFile } from "../source.ts";
import { type Fields, isRecord, type KeyPath } from "./fields.ts";

/** What could be read of a JSON file, and its first fault. */
export interface JsonReading {
  readonly fields: Fields;
  readonly failure: Failure | null;
}

/** Strings and comments, to be passed over, and OpenCode's substitutions, which may stand without quotes. */
const TOKENS = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)|(\{(?:env|file):[^{}\n]+\})/g;

function finder(tree: Node | undefined): (path: KeyPath) => number {
  const members = new Map<Node, Map<unknown, Node>>();
  return (path) => {
    let [node, offset] = [tree, tree?.offset ?? 0];
    for (const key of path) {
      if (!node?.children) break;
      if (!members.has(node)) {
        const keyOf = (member: Node, index: number) => member.type === "property" ? member.children![0]!.value : index;
        members.set(node, new Map(node.children.map((member, index) => [keyOf(member, index), member])));
      }
      const member: Node | undefined = members.get(node)!.get(key);
      offset = member?.offset ?? offset;
      node = member?.type === "property" ? member.children![1] : member;
    }
    return offset;
  };
}

/** Reads JSON with comments and trailing commas. */
export function readJsonc(original: SourceFile): JsonReading {
  const quoted = (token: string, bare?: string) => bare ? JSON.stringify(bare) : token;
  const file = /\{(env|file):/.test(original.text)
    ? { ...original, text: original.text.replace(TOKENS, quoted) }
    : original;
  const invalid = (reason: string, offset: number) => new Failure(`invalid JSON: ${reason}`, { file, offset });
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(file.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const values: unknown = tree ? getNodeValue(tree) : {};
    const fields = { file, values: isRecord(values) ? values : {}, offsetOf: finder(tree) };
    const [first] = errors;
    if (!first) return { fields, failure: isRecord(values) ? null : invalid("the file must hold an object", 0) };
    const reason = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    return { fields, failure: invalid(reason, first.offset) };
  } catch {
    return { fields: { file, values: {}, offsetOf: () => 0 }, failure: invalid("it is nested too deeply", 0) };
  }
}
