import { join } from "node:path";
import { bundle, ROOT } from "./build.ts";

await bundle("main.ts", join(ROOT, "dist", "bundle"));
