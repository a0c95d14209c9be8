// What other hosts' commands never need. It is loaded as one part, since the build keeps small parts in the start file.
export { installedPlaces, packageAt } from "./installed.ts";
export { headless, interactive } from "./launch.ts";
export { readSwitches } from "./switches.ts";
