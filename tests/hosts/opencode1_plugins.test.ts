import { OPENCODE1_PLUGINS } from "../support/opencode1_plugins.ts";
import { comparePlugins } from "./compare_plugins.ts";

comparePlugins("opencode1", OPENCODE1_PLUGINS);
