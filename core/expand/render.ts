import { Failure, usageError } from "../base/failure.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../base/limits.ts";
import { byteLength, oneLine, paragraphs, trimTrailing } from "../base/text.ts";
import { DEFINED_IN, type Delivery, type Outcome } from "../model/result.ts";
import { withRange } from "../template/reference_path.ts";
import type { Plan } from "./plan.ts";
import { type Piece, type ReadStep, runsOf, type RunStep } from "./steps.ts";

export interface BlockResult {
  readonly output: string;
  readonly status: number;
}

/** What a read gave: text, or why it has none. */
export type Content = { readonly text: string } | { readonly problem: string; readonly isBinary?: boolean };

/** What came of a plan's steps. Contents are by `readKey`. */
export interface Performed {
  readonly blocks: ReadonlyMap<RunStep["block"], BlockResult>;
  readonly contents: ReadonlyMap<string, Content>;
}

export function readKey({ real, lines }: ReadStep): string {
  return `${lines?.from}-${lines?.to} ${real}`;
}

/** Fails before texts that are too long together are joined. */
export function requireWithinLimit(texts: readonly string[]): void {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  if (length * 3 <= LIMITS.promptBytes) return;
  if (length > LIMITS.promptBytes || texts.reduce((sum, text) => sum + byteLength(text), 0) > LIMITS.promptBytes) {
    throw new Failure(PROMPT_TOO_LARGE);
  }
}

function renderRun({ block }: RunStep, { output, status }: BlockResult, warn: (message: string) => void): string {
  const text = trimTrailing(output, "\r\n");
  if (status === 0) return text;
  warn(`\`${oneLine(block.command.raw, 80)}\` ended with exit status ${status}`);
  return `${text}${text && "\n"}[exit status ${status}]`;
}

function tagged({ isFolder, label, lines }: ReadStep, content: string): string {
  const tag = isFolder ? "directory" : "file";
  const range = lines && !isFolder ? ` lines="${lines.from}${lines.to > lines.from ? `-${lines.to}` : ""}"` : "";
  const text = content.endsWith("\n") ? content.slice(0, content.endsWith("\r\n") ? -2 : -1) : content;
  return `<${tag} path="${label.replaceAll('"', "&quot;")}"${range}>\n${text}${isFolder && !text ? "" : "\n"}</${tag}>`;
}

/** Puts the results of a plan's steps in their places. Nothing is parsed here, so nothing inserted can be expanded. */
export function render(plan: Plan, { blocks, contents }: Performed, warn: (message: string) => void): Outcome {
  const inserted = new Set<string>();
  const renderPiece = (piece: Piece): string => {
    if (typeof piece === "string") return piece;
    if (piece.kind === "run") {
      const result = blocks.get(piece.block);
      // In a dry run no block has a result, and each stays as written.
      return result ? renderRun(piece, result, warn) : piece.block.raw;
    }
    const content = contents.get(readKey(piece))!;
    if ("problem" in content) {
      warn(`${piece.tagged ? `${piece.typed} stays as typed` : `${piece.label} is left out`}: it ${content.problem}`);
      return piece.tagged || content.isBinary ? piece.typed : "";
    }
    if (!piece.tagged) return content.text;
    if (inserted.has(readKey(piece))) {
      return withRange(piece.label, piece.lines);
    }
    inserted.add(readKey(piece));
    return tagged(piece, content.text);
  };

  const [body, leftover] = [plan.pieces.map(renderPiece), plan.leftover.map(renderPiece)];
  requireWithinLimit([...body, ...leftover, plan.appended]);
  const value = paragraphs(body.join("").trim(), leftover.join("")).trim();
  const finish = (text: string) => paragraphs(text.trim(), plan.appended).trim();
  const deliveries = (plan.recipients ?? []).map(({ trustScope, agent, model, tools, ...templates }): Delivery => {
    const system = templates.system(value);
    if (system instanceof Failure) warn(`${system.message}; the agent "${agent}" gets no system prompt`);
    return {
      [DEFINED_IN]: trustScope,
      agent,
      model,
      system: system instanceof Failure ? null : system,
      prompt: finish(templates.prompt(value)),
      tools,
    };
  });
  const prompts = deliveries.length ? [...new Set(deliveries.map(({ prompt }) => prompt))] : [finish(value)];
  if (deliveries.length) requireWithinLimit(prompts);
  const prompt = paragraphs(...prompts);
  if (!prompt && !runsOf(plan.pieces).length) {
    throw usageError(`the prompt of /${plan.name} is empty; give it arguments`);
  }
  return plan.recipients
    ? { type: "prompt", prompt, event: { name: plan.name, value }, deliveries }
    : { type: "prompt", prompt };
}
