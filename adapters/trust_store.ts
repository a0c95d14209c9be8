import { join } from "node:path";
import { Failure } from "../core/failure.ts";
import { compareText } from "../core/text.ts";
import { type Start, stateFolder } from "../core/world.ts";
import { deferSignals } from "./exit.ts";
import { inspectPath, listFolder, readText } from "./files.ts";
import { remove, writeWhole } from "./write_file.ts";

// A project is one file, put in place whole. So writers need no lock, and none can lose another's entry.
const FORMAT = 1;

function folderOf(world: Start): string {
  return join(stateFolder(world), "trust");
}

async function entryOf(world: Start, project: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(project)));
  return join(folderOf(world), `${Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("")}.json`);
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

export async function isRemembered(world: Start, project: string): Promise<boolean> {
  return projectIn(await entryOf(world, project)) === project;
}

export async function remember(world: Start, project: string): Promise<void> {
  if (await isRemembered(world, project)) return;
  deferSignals();
  writeWhole(await entryOf(world, project), `${JSON.stringify({ version: FORMAT, project })}\n`, { mode: 0o600 });
}

/** Says whether the project was trusted. */
export async function forget(world: Start, project: string): Promise<boolean> {
  const path = await entryOf(world, project);
  if (remove(path)) return true;
  if (inspectPath(path)) throw new Failure(`cannot remove ${path}, so the project is still trusted`);
  return false;
}

export function rememberedProjects(world: Start): string[] {
  return listFolder(folderOf(world)).filter(({ name }) => name.endsWith(".json"))
    .flatMap(({ name }) => projectIn(join(folderOf(world), name)) ?? []).sort(compareText);
}
