import type { JsonSchema } from "../../../core/model/code/plugin_protocol.ts";

const MOST_ISSUES_SHOWN = 10;

/** One thing that is wrong with a value. `path` leads to the field. */
export interface SchemaIssue {
  readonly path: readonly string[];
  readonly message: string;
}

/** A value that passed, with its defaults filled in, or else what is wrong with it. */
export type Validation =
  | { readonly value: unknown; readonly issues?: never }
  | { readonly issues: readonly SchemaIssue[] };

/** The schema of a tool's input or output, whichever library it was written with. */
export interface Schema {
  readonly describe: () => Promise<JsonSchema>;
  readonly validate: (value: unknown) => Promise<Validation>;
}

/** Puts the first few issues on one line, as in `items.0: it must be a number; name: it is required`. */
export function describeIssues(issues: readonly SchemaIssue[]): string {
  const describe = ({ path, message }: SchemaIssue) => path.length > 0 ? `${path.join(".")}: ${message}` : message;
  return issues.slice(0, MOST_ISSUES_SHOWN).map(describe).join("; ");
}
