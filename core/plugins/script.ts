import { parse, type Program, type Token, tokTypes } from "acorn";
import { Failure, messageOf } from "../base/failure.ts";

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
