import { OPENCODE2_PLUGINS } from "../support/opencode2_plugins.ts";
import { comparePlugins } from "./compare_plugins.ts";

comparePlugins("opencode2", OPENCODE2_PLUGINS);
