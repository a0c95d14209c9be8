import type { TrustScope } from "../base/source.ts";
import type { Host } from "../model/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { FolderTree } from "./folder_tree.ts";
import type { CheckReport } from "../check/report.ts";

/** A search of one file or folder for what lies outside the hosts' own folders. */
export interface Search {
  readonly path: string;
  readonly tree: FolderTree;
  readonly hosts: readonly Host[];
  /** The workspace of a call that is made at `path`. */
  readonly workspace: Workspace;
  /** The scope of all that is found. */
  readonly trustScope: TrustScope;
  readonly report: CheckReport;
}
