// Stands in for the options parser in the bundle. The library takes 3 ms to set itself up, so a call that has no option
// should not load it, and only `require` can load it later without waiting.
exports.parseArgs = (config) => require("real-parseargs").parseArgs(config);
