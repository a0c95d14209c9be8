import { type FunctionDeclaration, type FunctionExpression, parseExpressionAt } from "acorn";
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
  let variables = "";
  let rest = "";
  let from = useStrict!.end;
  for (const statement of statements) {
    if (statement.type !== "FunctionDeclaration") continue;
    variables += asVariable(statement, code);
    rest += `${code.slice(from, statement.start)};`;
    from = statement.end;
  }
  return { ...chunk, code: code.slice(0, useStrict!.end) + variables + rest + code.slice(from) };
}
