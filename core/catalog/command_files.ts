import type { Failure } from "../base/failure.ts";
import type { TrustScope } from "../base/source.ts";
import type { Entry } from "../model/entry.ts";

/** A file or folder that may hold commands whose names cannot be known. */
export interface Unreadable {
  readonly path: string;
  readonly failure: Failure;
  readonly trustScope: TrustScope;
  readonly distance: number;
}

/** What some files define, and the ones that could not be read. */
export interface CommandFiles {
  readonly entries: Entry[];
  readonly unreadable: Unreadable[];
}
