import { lazy } from "../ask.ts";

export const handlebars = lazy(() => import("./plan_handlebars.ts"));
