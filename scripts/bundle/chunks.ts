// Reads the modules that `deno bundle` wrote, as chunks that a loader of ours can run.
import { basename, dirname, join } from "node:path";
import { type Chunk, type ModuleId, toChunk } from "./to_chunk.ts";

export interface Bundle {
  /** A chunk's number is its place in this list. */
  readonly chunks: readonly Chunk[];
  readonly entry: number;
}

/** Reads the bundle whose entry module lies at `entryPath`. `edit` may change each module's source first. */
export function readBundle(entryPath: string, edit = (source: string) => source): Bundle {
  const folder = dirname(entryPath);
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();
  const idOf = (specifier: string): ModuleId =>
    specifier.startsWith("./") ? names.indexOf(specifier.slice("./".length)) : specifier;
  const sources = names.map((name) => edit(Deno.readTextFileSync(join(folder, name))));
  return { chunks: sources.map((source) => toChunk(source, idOf)), entry: names.indexOf(basename(entryPath)) };
}

/** A chunk, and every chunk and Node module that must be there before it can run. */
export function withImports(chunks: readonly Chunk[], first: number): Set<ModuleId> {
  const needed = new Set<ModuleId>([first]);
  // The loop also reaches the chunks that it adds.
  for (const id of needed) {
    if (typeof id === "string") continue;
    for (const imported of chunks[id]!.imports) needed.add(imported);
  }
  return needed;
}

export function isChunk(id: ModuleId): id is number {
  return typeof id === "number";
}

/** The source of an object that has these chunks by their numbers, each as its imports and its function. */
export function groupSource(group: readonly number[], chunks: readonly Chunk[]): string {
  const members = group.map((id) => {
    const { imports, code } = chunks[id]!;
    return `${id}:[${JSON.stringify(imports)},${code}]`;
  });
  return `{${members.join(",\n")}}`;
}
