import { Failure } from "../../core/base/failure.ts";
import { onExit } from "../process/exit.ts";
import { systemReason } from "./files.ts";
import { remove } from "./write_file.ts";

/** Makes a temporary folder that only this user can read, and that does not outlive slash. */
export function makeScratch(): { path: string; remove: () => void } {
  try {
    // An empty TMPDIR counts as unset, as it does for mktemp.
    const dir = Deno.env.get("TMPDIR") === "" && Deno.build.os !== "windows" ? "/tmp" : undefined;
    // Blocks run in another folder, so the path must be absolute.
    const path = Deno.realPathSync(Deno.makeTempDirSync({ dir, prefix: "slash-" }));
    const cancelRemovalOnExit = onExit(() => remove(path));
    const removeNow = (): void => {
      remove(path);
      cancelRemovalOnExit();
    };
    return { path, remove: removeNow };
  } catch (error) {
    throw new Failure(`cannot make a temporary folder: ${systemReason(error)}; set TMPDIR`);
  }
}
