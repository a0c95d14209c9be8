// The store has one file for each project, and a file is put in place whole. So writers need no lock, and none of them
// can lose another's entry.
import { join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import { isRecord } from "../../core/base/is_record.ts";
import { compareText } from "../../core/base/text.ts";
import { type Environment, stateFolder } from "../../core/workspace/workspace.ts";
import { deferSignals } from "../process/exit.ts";
import { inspectPath, listFolder, textOrEmpty } from "./files.ts";
import { hasOtherSpellings, respelt } from "./real_path.ts";
import { remove, writeWhole } from "./write_file.ts";

const FORMAT = 1;

function storeFolder(workspace: Environment): string {
  return join(stateFolder(workspace), "trust");
}

/** The path of a project's entry, which is named after the SHA-256 of the project's path. */
async function entryPath(workspace: Environment, project: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(project));
  const hex = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return join(storeFolder(workspace), `${hex}.json`);
}

function readJson(path: string): unknown {
  try {
    return JSON.parse(textOrEmpty(path));
  } catch {
    return null;
  }
}

/** The project that an entry trusts. Null for a missing or damaged entry, which trusts nothing. */
function projectIn(path: string): string | null {
  const entry = readJson(path);
  if (!isRecord(entry)) return null;
  if (Number(entry.version) > FORMAT) {
    throw new Failure(`${path} is in format ${entry.version}, which needs a newer slash`);
  }
  return typeof entry.project === "string" ? entry.project : null;
}

/** Whether the store says that the project is trusted. */
export async function isRemembered(workspace: Environment, project: string): Promise<boolean> {
  if (projectIn(await entryPath(workspace, project)) === project) return true;
  // Where the disk ignores letter case, an entry may spell the project's folder otherwise.
  return hasOtherSpellings(project) && rememberedProjects(workspace).some((path) => respelt(path) === project);
}

/** Records that the project is trusted. */
export async function remember(workspace: Environment, project: string): Promise<void> {
  if (await isRemembered(workspace, project)) return;
  deferSignals();
  const entry = JSON.stringify({ version: FORMAT, project });
  writeWhole(await entryPath(workspace, project), `${entry}\n`, { mode: 0o600 });
}

/** Revokes a project's trust, and says whether it was trusted. */
export async function forget(workspace: Environment, project: string): Promise<boolean> {
  const path = await entryPath(workspace, project);
  if (remove(path)) return true;
  if (inspectPath(path)) throw new Failure(`cannot remove ${path}, so the project is still trusted`);
  return false;
}

/** The paths of all trusted projects, sorted. */
export function rememberedProjects(workspace: Environment): string[] {
  const folder = storeFolder(workspace);
  return listFolder(folder)
    .filter(({ name }) => name.endsWith(".json"))
    .flatMap(({ name }) => projectIn(join(folder, name)) ?? [])
    .sort(compareText);
}
