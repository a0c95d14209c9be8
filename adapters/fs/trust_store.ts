import { join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import { compareText } from "../../core/base/text.ts";
import { type Environment, stateFolder } from "../../core/workspace/workspace.ts";
import { deferSignals } from "../process/exit.ts";
import { inspectPath, listFolder, readText } from "./files.ts";
import { remove, writeWhole } from "./write_file.ts";

// A project is one file, put in place whole. So writers need no lock, and none can lose another's entry.
const FORMAT = 1;

function folderOf(workspace: Environment): string {
  return join(stateFolder(workspace), "trust");
}

async function entryOf(workspace: Environment, project: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(project)));
  return join(folderOf(workspace), `${Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("")}.json`);
}

/** The project that an entry trusts; null for a damaged entry, which trusts nothing. */
function projectIn(path: string): string | null {
  const reading = readText(path);
  let entry: Record<string, unknown> = {};
  try {
    if ("text" in reading) entry = Object(JSON.parse(reading.text));
  } catch {
    return null;
  }
  if (Number(entry.version) > FORMAT) {
    throw new Failure(`${path} is in format ${entry.version}, which needs a newer slash`);
  }
  return typeof entry.project === "string" ? entry.project : null;
}

export async function isRemembered(workspace: Environment, project: string): Promise<boolean> {
  return projectIn(await entryOf(workspace, project)) === project;
}

export async function remember(workspace: Environment, project: string): Promise<void> {
  if (await isRemembered(workspace, project)) return;
  deferSignals();
  writeWhole(await entryOf(workspace, project), `${JSON.stringify({ version: FORMAT, project })}\n`, { mode: 0o600 });
}

/** Says whether the project was trusted. */
export async function forget(workspace: Environment, project: string): Promise<boolean> {
  const path = await entryOf(workspace, project);
  if (remove(path)) return true;
  if (inspectPath(path)) throw new Failure(`cannot remove ${path}, so the project is still trusted`);
  return false;
}

export function rememberedProjects(workspace: Environment): string[] {
  return listFolder(folderOf(workspace)).filter(({ name }) => name.endsWith(".json"))
    .flatMap(({ name }) => projectIn(join(folderOf(workspace), name)) ?? []).sort(compareText);
}
