import { join } from "node:path";
import { type Base, userBase } from "../../host.ts";
import { pathFrom, type World } from "../../world.ts";

/** `$FORGE_CONFIG`, else `~/forge` if that exists, else `~/.forge`. Of those returned, one is in force. */
export function userFolders(world: World): Base[] {
  const [named, older] = [pathFrom(world, "FORGE_CONFIG"), join(world.home, "forge")];
  if (named) return [userBase(world, named)];
  return [userBase(world, older), { ...userBase(world, join(world.home, ".forge")), unless: older }];
}
