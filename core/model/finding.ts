import { EXIT, type Failure } from "../base/failure.ts";
import type { Location } from "../base/source.ts";
import { MissingField, WrongType } from "../formats/fields.ts";

/** Every rule. An error is what slash cannot run or the command's own host would drop. */
export const RULES = {
  "unreadable": "error",
  "missing-field": "error",
  "wrong-type": "error",
  "host-rejects": "error",
  "missing-partial": "error",
  "misspelt-key": "warning",
  "unknown-agent": "warning",
  "malformed-model": "warning",
  "host-fills-text": "warning",
  "host-runs-text": "warning",
  "counts-from-one": "warning",
  "braced-arguments": "warning",
  "pasted-argument": "warning",
  "quoted-argument": "warning",
  "evaluated-argument": "warning",
  "example-block": "warning",
  "missing-reference": "warning",
  "position-gap": "warning",
  "shadowed": "warning",
  "no-subscriber": "warning",
  "unused-subscription": "warning",
  "missing-system-partial": "warning",
} as const;

export type Rule = keyof typeof RULES;

export interface Finding {
  readonly rule: Rule;
  readonly at: Location;
  readonly message: string;
  readonly fix: string;
}

/** What keeps slash from running a command. One that waits for trust is no fault of the file, and is thrown again. */
export function findingOf(failure: Failure): Finding {
  const { at, reason: message, status } = failure;
  if (!at || status === EXIT.needsTrust) throw failure;
  if (failure instanceof MissingField) return { rule: "missing-field", at, message, fix: "add it" };
  if (failure instanceof WrongType) {
    return { rule: "wrong-type", at, message, fix: "change the value; quotes make it text" };
  }
  return { rule: "unreadable", at, message, fix: "mend this; until then the command cannot run" };
}
