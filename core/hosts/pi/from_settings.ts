// All that reads pi's settings is loaded as one part, which is large enough for the build to keep out of the start file.
export { installedPlaces, packageAt } from "./installed.ts";
export { readSwitches } from "./switches.ts";
