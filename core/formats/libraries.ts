// Each parser is loaded when a file first needs it, so that most calls pay for none of them.
import { lazy } from "../base/questions.ts";

export const jsonc = lazy(() => import("./jsonc.ts"));
export const toml = lazy(() => import("./toml.ts"));
export const yaml = lazy(() => import("./yaml.ts"));
