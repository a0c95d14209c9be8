// This comes first, because a library reads the globals as it loads.
import "./globals.ts";
import { CHILD_FLAG } from "../../core/model/code/plugin_protocol.ts";
import { main } from "../../main.ts";

// Only the child process that runs users' code needs the fixes to Node's interface.
const ready: Promise<unknown> = Deno.args[0] === CHILD_FLAG ? import("./node.ts") : Promise.resolve();
// A packed chunk is a plain function, so it cannot use `await` at its top level.
ready.then(main);
