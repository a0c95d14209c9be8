import { join } from "node:path";
import { type Asking, inspect } from "../ask.ts";
import { HOST_FOLDERS } from "../guard.ts";
import { HOSTS } from "../hosts/mod.ts";
import { boundaryOf, type World } from "../world.ts";

/** The project that a call from here is about: the repository, else the nearest folder with an agent's files, else this one. */
export function* nearestProject(world: World): Asking<string> {
  const boundary = boundaryOf(world);
  if (boundary) return boundary;
  const places = HOSTS.flatMap((host) => host.places(world)).filter(({ ground }) => ground.scope === "project");
  for (const folder of world.folders.filter((folder) => folder !== world.home)) {
    const own = places.filter(({ ground }) => ground.root === folder).map(({ path }) => path);
    for (const path of [...Array.from(HOST_FOLDERS, (name) => join(folder, name)), ...own]) {
      if (yield* inspect(path)) return folder;
    }
  }
  return world.cwd;
}
