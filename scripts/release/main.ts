// The steps of a release, which the release workflow calls one by one.
import { VERSION } from "../../core/base/version.ts";
import { addBinary, finish } from "./assets.ts";
import { smokeTest } from "./smoke_test.ts";

const USAGE = `usage: deno task release smoke BINARY [TAG]   try a build; TAG is v${VERSION} by default
       deno task release add BINARY FOLDER    copy a build into FOLDER, under this platform's name
       deno task release finish URL FOLDER    add the installers, which download from URL, and SHA256SUMS`;

/** Does a step, and gives the exit status. */
function runStep([step, first, second]: readonly string[]): number {
  if (step === "smoke" && first) return smokeTest(first, second ?? `v${VERSION}`) ? 0 : 1;
  if (step === "add" && first && second) {
    console.log(addBinary(first, second));
    return 0;
  }
  if (step === "finish" && first && second) {
    console.log(finish(first, second).trimEnd());
    return 0;
  }
  console.error(USAGE);
  return 2;
}

try {
  Deno.exit(runStep(Deno.args));
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  Deno.exit(1);
}
