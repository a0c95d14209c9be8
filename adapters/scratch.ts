import { Failure } from "../core/failure.ts";
import { onExit } from "./exit.ts";
import { systemReason } from "./files.ts";
import { remove } from "./write_file.ts";

/** A temporary folder that only this user can read, and that does not outlive slash. */
export function makeScratch(): { path: string; remove: () => void } {
  try {
    const path = Deno.makeTempDirSync({ prefix: "slash-" });
    const forget = onExit(() => void remove(path));
    return { path, remove: () => (remove(path), forget()) };
  } catch (error) {
    throw new Failure(`cannot make a temporary folder: ${systemReason(error)}; set TMPDIR`);
  }
}
