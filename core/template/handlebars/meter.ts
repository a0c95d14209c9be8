import type { Failure } from "../../base/failure.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../../base/limits.ts";
import { HANDLEBARS_LIMITS, overLimit } from "./limits.ts";

/** What one pass through the body of a template, block or partial costs, less the bodies inside it. */
export interface RenderingCost {
  steps: number;
  characters: number;
}

const CHARACTERS_A_STEP = 1000;

/** Counts what one rendering uses, and stops it at the limits. */
export class Meter {
  // The template's own body is neither a step nor a level.
  private steps = -1;
  private depth = -1;
  private characters = 0;
  private readonly lengths = new WeakMap<object, number>();

  constructor(private readonly fail: (reason: string) => Failure) {}

  enter({ steps, characters }: RenderingCost): void {
    this.take(steps);
    this.depth++;
    if (this.depth > HANDLEBARS_LIMITS.renderDepth) throw this.fail(`the template is ${overLimit("renderDepth")}`);
    this.write(characters);
  }

  leave(): void {
    this.depth--;
  }

  write(characters: number): void {
    this.characters += characters;
    if (this.characters > LIMITS.promptBytes) throw this.fail(PROMPT_TOO_LARGE);
  }

  /** Counts the work of a helper that goes through a whole value, which in a loop could otherwise take hours. */
  read(value: unknown): void {
    this.take(Math.floor(this.lengthOf(value) / CHARACTERS_A_STEP));
  }

  private lengthOf(value: unknown): number {
    if (typeof value === "string") return value.length;
    if (typeof value !== "object" || value === null) return 0;
    const length = this.lengths.get(value) ?? JSON.stringify(value).length;
    this.lengths.set(value, length);
    return length;
  }

  private take(steps: number): void {
    this.steps += steps;
    if (this.steps > HANDLEBARS_LIMITS.steps) throw this.fail(`the template is ${overLimit("steps")}`);
  }
}
