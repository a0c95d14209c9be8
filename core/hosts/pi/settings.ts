import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import type { HostFolder } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type HostRecord, readRecord } from "../shared/records.ts";

/** The keys of pi's settings and manifests that list what slash reads. Each is the name of a folder too. */
export const KINDS = ["prompts", "skills"] as const;
export type Kind = typeof KINDS[number];

export function readSettings({ path }: HostFolder, workspace: Workspace): Asking<HostRecord | null> {
  return readRecord(
    workspace,
    below(path, "settings.json"),
    "what it says of packages, prompts and skills is left out",
  );
}
