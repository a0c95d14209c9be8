import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "../../support/project.ts";

const JSON_COMMAND = { command: { go: { template: "See @gone.md" } } };

for (
  const [file, content] of Object.entries({
    "opencode.json": JSON_COMMAND,
    "opencode.jsonc": JSON_COMMAND,
    "forge.yaml": "commands: [",
  })
) {
  it(`check PATH finds a nested folder that has only ${file}, except in node_modules and hidden folders`, () => {
    const here = project({
      [`packages/a/${file}`]: content,
      [`packages/node_modules/b/${file}`]: content,
      [`packages/.cache/${file}`]: content,
    });
    const findings = here.slash("check", "--json", "packages").json();
    assert.deepEqual(findings.map((finding) => finding.file), [`packages/a/${file}`]);
  });
}
