import "./deno_1_41.ts";
import "../main.ts";
