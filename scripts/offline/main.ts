import { CHILD_FLAG } from "../../core/code/protocol.ts";
import { main } from "../../main.ts";
import "./globals.ts";

if (Deno.args[0] === CHILD_FLAG) await import("./node.ts");
await main();
