import { Failure, usageError } from "../base/failure.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../base/limits.ts";
import { type Asking, warn } from "../base/questions.ts";
import { byteLength, oneLine, paragraphs, trimTrailing } from "../base/text.ts";
import { DEFINED_IN, type Delivery, FOR_OWN_HOST, type Outcome } from "../model/result.ts";
import { withRange } from "../template/reference_path.ts";
import type { Plan } from "./plan.ts";
import type { Recipient } from "./plan_event.ts";
import { type Piece, type ReadStep, runsOf, type RunStep } from "./steps.ts";

const MOST_BYTES_PER_CODE_UNIT = 3;

/** What a shell block printed, and its exit status. */
export interface BlockResult {
  readonly output: string;
  readonly status: number;
}

/** What a read gave: text, or why it has none. */
export type Content = { readonly text: string } | { readonly problem: string; readonly isBinary?: boolean };

/** The results of a plan's steps. The key of each content is its `readKey`. */
export interface Performed {
  readonly blocks: ReadonlyMap<RunStep["block"], BlockResult>;
  readonly contents: ReadonlyMap<string, Content>;
}

/** A key that is the same for all reads of the same lines of one file. */
export function readKey({ real, lines }: ReadStep): string {
  return `${lines?.from}-${lines?.to} ${real}`;
}

/** Fails if the texts together are over the limit for a prompt. Check before joining them. */
export function requireWithinLimit(texts: readonly string[]): void {
  // Counting bytes is slow, and the length alone nearly always decides.
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  if (length * MOST_BYTES_PER_CODE_UNIT <= LIMITS.promptBytes) return;
  if (length > LIMITS.promptBytes) throw new Failure(PROMPT_TOO_LARGE);
  const bytes = texts.reduce((sum, text) => sum + byteLength(text), 0);
  if (bytes > LIMITS.promptBytes) throw new Failure(PROMPT_TOO_LARGE);
}

/** Returns a function that counts bytes towards the prompt's limit while they arrive, and throws past the limit. */
export function promptBudget(bytesLeft: number): (bytes: number) => void {
  let spent = 0;
  return (bytes) => {
    spent += bytes;
    if (spent > bytesLeft) throw new Failure(PROMPT_TOO_LARGE);
  };
}

function withoutLastLineEnd(text: string): string {
  if (text.endsWith("\r\n")) return text.slice(0, -2);
  return text.endsWith("\n") ? text.slice(0, -1) : text;
}

function linesAttribute({ lines }: ReadStep): string {
  if (!lines) return "";
  return lines.to > lines.from ? ` lines="${lines.from}-${lines.to}"` : ` lines="${lines.from}"`;
}

function inTags(read: ReadStep, content: string): string {
  const path = read.label.replaceAll('"', "&quot;");
  const text = withoutLastLineEnd(content);
  if (!read.isFolder) return `<file path="${path}"${linesAttribute(read)}>\n${text}\n</file>`;
  const entries = text ? `${text}\n` : "";
  return `<directory path="${path}">\n${entries}</directory>`;
}

/** The command's text, followed by the arguments that no placeholder took. */
function* renderText(plan: Plan, { blocks, contents }: Performed): Asking<string> {
  /** The reads whose content is in the prompt already. A later mention of one gives only its path. */
  const inserted = new Set<string>();
  const warnings: string[] = [];

  function renderRun({ block }: RunStep): string {
    const result = blocks.get(block);
    // In a dry run no block has a result, and each stays as written.
    if (!result) return block.raw;
    const output = trimTrailing(result.output, "\r\n");
    if (result.status === 0) return output;
    warnings.push(`\`${oneLine(block.command.raw, 80)}\` ended with exit status ${result.status}`);
    const statusLine = `[exit status ${result.status}]`;
    return output ? `${output}\n${statusLine}` : statusLine;
  }

  function renderRead(read: ReadStep): string {
    const key = readKey(read);
    const content = contents.get(key)!;
    if ("problem" in content) {
      const consequence = read.tagged ? `${read.fallback} stays as typed` : `${read.label} is left out`;
      warnings.push(`${consequence}: it ${content.problem}`);
      return read.tagged || content.isBinary ? read.fallback : "";
    }
    if (!read.tagged) return content.text;
    if (inserted.has(key)) return withRange(read.label, read.lines);
    inserted.add(key);
    return inTags(read, content.text);
  }

  function renderPiece(piece: Piece): string {
    if (typeof piece === "string") return piece;
    return piece.kind === "run" ? renderRun(piece) : renderRead(piece);
  }

  const body = plan.pieces.map(renderPiece);
  const leftover = plan.leftover.map(renderPiece);
  for (const message of warnings) yield* warn(message);
  requireWithinLimit([...body, ...leftover, plan.appended]);
  return paragraphs(body.join("").trim(), leftover.join("")).trim();
}

function withPipedInput(text: string, { appended }: Plan): string {
  return paragraphs(text.trim(), appended).trim();
}

/** What one recipient of an event gets, given the event's value. */
function* deliveryTo(recipient: Recipient, value: string, plan: Plan): Asking<Delivery> {
  const { trustScope, isKnownToHost, hasOwnModel, agent, model, tools } = recipient;
  const system = recipient.system(value);
  if (system instanceof Failure) yield* warn(`${system.message}; the agent "${agent}" gets no system prompt`);
  return {
    [DEFINED_IN]: trustScope,
    [FOR_OWN_HOST]: isKnownToHost ? { prompt: withPipedInput(value, plan), hasOwnModel } : null,
    agent,
    model,
    system: system instanceof Failure ? null : system,
    prompt: withPipedInput(recipient.prompt(value), plan),
    tools,
  };
}

function joinDistinctPrompts(deliveries: readonly Delivery[]): string {
  const prompts = [...new Set(deliveries.map(({ prompt }) => prompt))];
  requireWithinLimit(prompts);
  return paragraphs(...prompts);
}

export function emptyPromptError(name: string): Error {
  return usageError(`the prompt of /${name} is empty; give it arguments`);
}

/** Puts the results of a plan's steps in their places. Nothing is parsed here, so nothing inserted can be expanded. */
export function* render(plan: Plan, performed: Performed): Asking<Outcome> {
  const text = yield* renderText(plan, performed);
  const deliveries: Delivery[] = [];
  for (const recipient of plan.recipients ?? []) deliveries.push(yield* deliveryTo(recipient, text, plan));
  const prompt = deliveries.length ? joinDistinctPrompts(deliveries) : withPipedInput(text, plan);
  if (!prompt && !plan.mayBeEmpty && !runsOf(plan.pieces).length) throw emptyPromptError(plan.name);
  if (!plan.recipients) return { type: "prompt", prompt };
  return { type: "prompt", prompt, event: { name: plan.name, value: text }, deliveries };
}
