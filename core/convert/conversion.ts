// What `slash convert` is asked to do, and the plan that results.
import type { Failure } from "../base/failure.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Catalogs } from "./catalogs.ts";
import type { Batch } from "./copies/copy_comment.ts";
import type { Existing, WantedCopy } from "./copies/existing_copy.ts";

export interface Conversion {
  /** Every host, whether or not its commands are converted. */
  readonly hosts: readonly Host[];
  /** What those hosts have. */
  readonly catalogs: Catalogs;
  readonly from: readonly Host[];
  readonly into: Host;
  /** Whether the call writes for other hosts too, so that the call may name one of this host's own commands. */
  readonly hasOtherTargets?: boolean;
  /** The commands to convert. With no names and no paths, all of them are. */
  readonly names: readonly string[];
  /** The absolute paths of files, plugins and collections to convert. */
  readonly paths?: readonly string[];
  /** Whether to take the user's commands, and not the project's. */
  readonly user: boolean;
  /** Whether to convert a command even if its copy would mean something else. */
  readonly lossy: boolean;
  /** Whether a command that has no exact copy gets one that calls slash. */
  readonly live?: boolean;
  /** Whether the call names no host, so that the earlier copies say what to convert, and to which kind of copy. */
  readonly isRefresh?: boolean;
  /** Whether to work out how each orphan is removed. */
  readonly prune?: boolean;
  /** Whether a copy that moves to another path may take the place of one that someone edited. */
  readonly force?: boolean;
}

/** A command to convert, and the project that its copy goes in, which is null for the user's own folder. */
export interface CommandToCopy {
  readonly entry: Entry;
  readonly root: string | null;
  readonly isNamed: boolean;
  readonly batch: Batch;
  /** The kind of copy that the command may keep having. That of an old copy is `unknown`. */
  readonly earlierKind?: string;
  /** The paths of the copies that the command has already. */
  readonly earlierPaths?: readonly string[];
  /** True if the command has no copy yet and this call did not ask for one, so that to leave it out is no failure. */
  readonly isOptional?: boolean;
  /** True if the command gets a copy only where git would ignore it. */
  readonly staysIgnored?: boolean;
  /** True if the command gets a live copy under a longer name, since another command has its own. */
  readonly isQualified?: boolean;
}

/** A file that is ready to be written. */
export interface Copy extends WantedCopy, Existing {
  readonly name: string;
  /** The path of the original, as users see it. */
  readonly original: string;
  /** Whether the call names this very command, by its name or its path. */
  readonly isNamed: boolean;
  /** Set if a file at another path has the copy's name, to a message that says so. The state is then `foreign`. */
  readonly clash: string | null;
  /** Set if the copy is up to date but its comment is not, to the text of the file as it is now. */
  readonly unrecorded: string | null;
  /** The paths of the command's earlier copies, if this copy moves away from them. */
  readonly movesFrom: readonly string[];
  /** Set if the file that the copy replaces has its path in another letter case, to that path. */
  readonly formerPath: string | null;
}

/** An earlier copy that is not written again. `source` and `original` are the paths that users see. */
export type Leftover = Pick<Copy, "path" | "source" | "original">;

export interface Orphan extends Leftover {
  /** The paths to remove, in order, or the reason why the copy must stay. */
  readonly removal: readonly string[] | Failure;
}

export interface ConversionPlan {
  readonly copies: readonly Copy[];
  /** A message for each command or file that is not converted, which names it and gives the reason. */
  readonly leftOut: readonly string[];
  /** Whether any of those was left out only because its project is not trusted. */
  readonly needsTrust: boolean;
  /** Whether any of those was left out because a file or folder cannot be read. */
  readonly hasUnreadable: boolean;
  /** A message for each skill that needs no copy, because the target sees it already. */
  readonly seen: readonly string[];
  /** A message for each optional or personal command that gets no copy. */
  readonly passedOver: readonly string[];
  /** The earlier copies whose original is gone, or has another copy already. */
  readonly orphans: readonly Orphan[];
  /** The earlier copies that are removed once their original's copy is written at another path. */
  readonly superseded: readonly Orphan[];
  /** The earlier copies whose original is left out. */
  readonly stuck: readonly Leftover[];
  /** A message for each earlier copy whose original may exist for someone else. */
  readonly away: readonly string[];
}
