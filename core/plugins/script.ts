import { parse, type Token, tokTypes } from "acorn";
import { Failure, messageOf } from "../base/failure.ts";

/** The body of an async function for a Code Mode script, which returns its last expression unless it returns before. */
export function scriptBody(script: string): string {
  const tokens: Token[] = [];
  let last;
  try {
    const options = { allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true, onToken: tokens };
    last = parse(script, { ...options, ecmaVersion: "latest" }).body.findLast(({ type }) => type !== "EmptyStatement");
  } catch (error) {
    throw new Failure(`the script has a syntax error: ${messageOf(error)}`);
  }
  const isImport = ({ type }: Token, index: number) =>
    type === tokTypes._import && tokens[index + 1]?.type === tokTypes.parenL &&
    ![tokTypes.dot, tokTypes.questionDot].includes(tokens[index - 1]?.type ?? tokTypes.eof);
  if (tokens.some(isImport)) throw new Failure("a script cannot import: it can reach the tools and nothing else");
  if (last?.type !== "ExpressionStatement") return script;
  return `${script.slice(0, last.start)};return (${script.slice(last.start, last.end).replace(/;$/, "")}\n)`;
}
