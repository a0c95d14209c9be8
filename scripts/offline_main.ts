import { CHILD_FLAG } from "../core/code/protocol.ts";
import { main } from "../main.ts";
import "./deno_1_41.ts";

if (Deno.args[0] === CHILD_FLAG) await import("./deno_1_41_node.ts");
await main();
