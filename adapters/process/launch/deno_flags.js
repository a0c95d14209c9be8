// This file is JavaScript because Node imports it, from scripts/launcher/start.js. The launcher for Unix has a copy of
// the flags, and a test compares the two.

/** The flags with which Deno runs or compiles slash. Code Mode needs the options of workers. */
export const DENO_FLAGS = ["-A", "--quiet", "--unstable-worker-options"];

const V8_SETTINGS = [
  // With this much room for new objects, a list of a few hundred commands ends before the first garbage collection.
  "--min-semi-space-size=16",
  // V8 starts towards machine code after 8 calls of a function. An expansion ends too soon to gain from that.
  "--invocation-count-for-feedback-allocation=64",
  // To compile that code in a second thread costs every call a tenth of an expansion's time.
  "--no-concurrent-sparkplug",
  // The optimising compilers would take a second core from users' code, and most calls end before their work pays.
  "--invocation-count-for-maglev=5000",
  "--invocation-count-for-turbofan=20000",
  // V8 would let garbage grow to several times what is in use, so that the memory of `slash mcp` would creep up.
  "--heap-growing-percent=50",
];

/** Every process of slash must have the same flags for V8, or each would throw away the code that the other saved. */
export const V8_FLAGS = `--v8-flags=${V8_SETTINGS.join(",")}`;

/**
 * The further flags with which Deno runs the bundle. The second has Deno read users' packages as installed ones. Without
 * it, Deno can hang when `require` first reaches an ES module that has many imports.
 */
export const BUNDLE_FLAGS = ["--no-config", "--node-modules-dir=manual"];
