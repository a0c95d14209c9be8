/** The kinds of problem, worst first. */
const KINDS = ["undescribed", "not-loaded", "user-only", "sent-twice", "hidden", "costly"] as const;

/** Something that is wrong with what one agent loads or sends. Its texts may hold any text of the user's. */
export interface Problem {
  readonly kind: (typeof KINDS)[number];
  readonly message: string;
  /** The step that mends the problem, in the agent's own terms. */
  readonly fix: string;
  /** The skills or commands that the problem is about. */
  readonly names: readonly string[];
}

export function worstFirst(a: Problem, b: Problem): number {
  return KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.names.length - a.names.length;
}

/** A number with commas between its thousands. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
