import type { Failure } from "../../base/failure.ts";
import type { TrustScope } from "../../base/source.ts";
import type { Entry } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import type { Origin } from "../../model/origin.ts";

/** A file or folder that may hold commands whose names cannot be known. */
export interface Unreadable {
  readonly host: Host;
  readonly origin: Origin;
  readonly path: string;
  readonly failure: Failure;
  readonly trustScope: TrustScope;
  readonly distance: number;
}

/** What some files define, and the ones that could not be read. */
export interface CommandFiles {
  readonly entries: readonly Entry[];
  readonly unreadable: readonly Unreadable[];
}

export const NO_FILES: CommandFiles = { entries: [], unreadable: [] };

export function joinFiles(parts: readonly CommandFiles[]): CommandFiles {
  return { entries: parts.flatMap((part) => part.entries), unreadable: parts.flatMap((part) => part.unreadable) };
}
