import { Failure } from "../../core/base/failure.ts";
import { onExit } from "../process/exit.ts";
import { systemReason } from "./files.ts";
import { remove } from "./write_file.ts";

/** A temporary folder that only this user can read, and that does not outlive slash. */
export function makeScratch(): { path: string; remove: () => void } {
  try {
    // Blocks run in another folder, so the path must be absolute. An empty TMPDIR means none, as it does to mktemp.
    const dir = Deno.env.get("TMPDIR") === "" && Deno.build.os !== "windows" ? "/tmp" : undefined;
    const path = Deno.realPathSync(Deno.makeTempDirSync({ dir, prefix: "slash-" }));
    const forget = onExit(() => void remove(path));
    return { path, remove: () => (remove(path), forget()) };
  } catch (error) {
    throw new Failure(`cannot make a temporary folder: ${systemReason(error)}; set TMPDIR`);
  }
}
