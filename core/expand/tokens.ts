import { estimateTokenCount } from "tokenx";
import { Failure } from "../base/failure.ts";
import { slicesOf } from "../base/text.ts";
import type { Result } from "../model/result.ts";

/** About how many tokens a text has. Counting stops soon after `enough`, since a long text takes seconds. */
export function estimateTokens(text: string, enough = Infinity): number {
  let tokens = 0;
  for (const slice of slicesOf(text)) {
    tokens += estimateTokenCount(slice);
    if (tokens > enough) break;
  }
  return tokens;
}

/** Fails if a model would be sent more tokens than `--max-tokens` allows. A system prompt counts with its prompt. */
export function requireFewTokens(result: Result, maxTokens: number): void {
  if (result.type !== "prompt") return;
  const deliveries = (result.deliveries ?? []).map(({ system, prompt }) => `${system ?? ""} ${prompt}`);
  for (const text of [result.prompt, ...deliveries]) {
    const tokens = estimateTokens(text, maxTokens);
    if (tokens <= maxTokens) continue;
    throw new Failure(`the prompt of /${result.name} is over --max-tokens ${maxTokens}: about ${tokens} or more`);
  }
}
