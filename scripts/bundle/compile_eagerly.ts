import { type FunctionDeclaration, type FunctionExpression, parseExpressionAt } from "acorn";
import { splice } from "../../core/base/splice.ts";
import type { Chunk } from "./to_chunk.ts";

/** `function f(a) {…}` as `var f = (function (a) {…});` */
function asVariable({ id, start, end }: FunctionDeclaration, code: string): string {
  return `var ${id.name}=(${code.slice(start, id.start)}${code.slice(id.end, end)});`;
}

/**
 * Has V8 compile a chunk's functions along with the file, so that their compiled form is in what Deno keeps of it.
 * Otherwise each function is compiled on its first call, in every run. V8 does this for a function in parentheses.
 */
export function compileEagerly(chunk: Chunk): Chunk {
  const { code } = chunk;
  const chunkFunction = parseExpressionAt(code, 0, { ecmaVersion: "latest" }) as FunctionExpression;
  const [useStrict, ...statements] = chunkFunction.body.body;
  // A declaration can be called from above it, so the variables that replace them come first.
  const declarations = statements.filter((statement) => statement.type === "FunctionDeclaration");
  const variables = declarations.map((declaration) => asVariable(declaration, code)).join("");
  const insertion = { start: useStrict!.end, end: useStrict!.end, replacement: variables };
  const removals = declarations.map(({ start, end }) => ({ start, end, replacement: ";" }));
  return { ...chunk, code: splice(code, [insertion, ...removals]) };
}
