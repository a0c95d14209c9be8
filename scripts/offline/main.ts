import { CHILD_FLAG } from "../../core/model/plugin_protocol.ts";
import { main } from "../../main.ts";
import "./globals.ts";

// No `await` here: packed chunks are plain functions.
Promise.resolve(Deno.args[0] === CHILD_FLAG && import("./node.ts")).then(main);
