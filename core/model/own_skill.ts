import { basename } from "node:path";
import { below } from "../base/paths.ts";
import type { Place } from "./place.ts";
import { SKILL_FILE_NAME } from "./skill_format.ts";

/** The place of a folder of skills, and a second place in case the folder is itself a skill. */
export function withOwnSkill(place: Place): Place[] {
  const path = below(place.path, SKILL_FILE_NAME);
  return [{ ...place, path, name: basename(place.path), layout: undefined }, place];
}
