// What `slash convert` is asked to do, and the plan that results.
import type { Host } from "../model/host.ts";
import type { Existing, WantedCopy } from "./copies/existing_copy.ts";

export interface Conversion {
  /** Every host, whether or not its commands are converted. */
  readonly hosts: readonly Host[];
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
}

/** A file that is ready to be written. */
export interface Copy extends WantedCopy, Existing {
  readonly name: string;
  /** The path of the original, as users see it. */
  readonly original: string;
  /** Whether the call names this very command, by its name or its path. */
  readonly isNamed: boolean;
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
  /** The earlier copies whose original is gone, or no longer converts. */
  readonly orphans: readonly string[];
}
