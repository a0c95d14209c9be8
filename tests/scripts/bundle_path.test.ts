import * as fc from "fast-check";
import assert from "node:assert/strict";
import { posix } from "node:path";
import { it } from "node:test";
import * as standIn from "../../scripts/bundle/path.ts";

const anyPath = fc.array(fc.constantFrom("/", "/", ".", "..", "a", "b.md", ".c", "\\", " ", "é"), { maxLength: 8 })
  .map((parts) => parts.join(""));

const CALLS = {
  basename: (path) => [path],
  dirname: (path) => [path],
  extname: (path) => [path],
  isAbsolute: (path) => [path],
  normalize: (path) => [path],
  join: (path, other) => [path, other],
  relative: (path, other) => [`/${path}`, `/${other}`],
  resolve: (path, other) => [`/${path}`, other],
};

for (const [name, argumentsFrom] of Object.entries(CALLS)) {
  it(`the bundle's ${name} gives what Node's does`, () => {
    const property = fc.property(anyPath, anyPath, (path, other) => {
      const args = argumentsFrom(path, other);
      assert.equal(standIn.posix[name](...args), posix[name](...args));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
}
