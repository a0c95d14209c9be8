import { parse, type Position, type Program, type Token, tokTypes } from "acorn";
import { Failure, messageOf } from "../base/failure.ts";

/** A syntax error. Its line counts from 1, and its column from 0. */
export interface SyntaxFault {
  readonly reason: string;
  readonly line: number;
  readonly column: number;
}

function faultAs(sourceType: "module" | "commonjs", source: string): SyntaxFault | null {
  try {
    parse(source, { ecmaVersion: "latest", sourceType });
    return null;
  } catch (error) {
    const { line = 1, column = 0 } = (error as { loc?: Position }).loc ?? {};
    return { reason: messageOf(error).replace(/ \(\d+:\d+\)$/, ""), line, column };
  }
}

/** The first syntax error in a file of JavaScript that is neither a valid ES module nor valid CommonJS. */
export function javaScriptFault(source: string): SyntaxFault | null {
  const fault = faultAs("module", source);
  return fault && faultAs("commonjs", source) ? fault : null;
}

function parseScript(script: string): { program: Program; tokens: Token[] } {
  const tokens: Token[] = [];
  try {
    const allowed = { allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true };
    return { program: parse(script, { ...allowed, ecmaVersion: "latest", onToken: tokens }), tokens };
  } catch (error) {
    throw new Failure(`the script has a syntax error: ${messageOf(error)}`);
  }
}

/** Whether a script has `import(`, other than as a method's name. */
function hasDynamicImport(tokens: readonly Token[]): boolean {
  return tokens.some(({ type }, index) => {
    const before = tokens[index - 1]?.type;
    const isProperty = before === tokTypes.dot || before === tokTypes.questionDot;
    return type === tokTypes._import && tokens[index + 1]?.type === tokTypes.parenL && !isProperty;
  });
}

/** The body of an async function for a Code Mode script. It returns its last expression, unless it returns before. */
export function scriptBody(script: string): string {
  const { program, tokens } = parseScript(script);
  if (hasDynamicImport(tokens)) throw new Failure("a script cannot import: it can reach the tools and nothing else");
  const last = program.body.findLast(({ type }) => type !== "EmptyStatement");
  if (last?.type !== "ExpressionStatement") return script;
  const expression = script.slice(last.start, last.end).replace(/;$/, "");
  return `${script.slice(0, last.start)};return (${expression}\n)`;
}
