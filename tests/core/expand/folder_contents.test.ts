// Gemini's `@{folder}` inserts every file below a folder, so each of those files has to be checked by itself.
import assert from "node:assert/strict";
import { it } from "node:test";
import { GO, inMemory } from "../../support/in_memory.ts";

const FILES = { "docs/a.txt": "plain", ".netrc": "secret", "/home/key.txt": "secret" };

for (
  const [what, files] of Object.entries({
    "a hidden file": { "docs/.npmrc": "secret" },
    "a hidden file further down": { "docs/deep/.npmrc": "secret" },
    "a file in a hidden folder": { "docs/.keys/a.txt": "secret" },
    "a link to a hidden file": { "docs/b.txt": { link: "../.netrc" } },
  })
) {
  it(`${what} is left out of a folder that an argument names, and kept in one that the author names`, async () => {
    const byArgument = await inMemory({ ...FILES, ...files, ...GO.gemini("@{{{args}}}") }).expand(["docs"]);
    assert.match(byArgument, /plain/);
    assert.doesNotMatch(byArgument, /secret/);

    const byAuthor = await inMemory({ ...FILES, ...files, ...GO.gemini("@{docs}") }).expand();
    assert.match(byAuthor, /secret/);
  });
}

it("a link out of the project is left out of a folder, even in a trusted project", async () => {
  const world = inMemory({ ...FILES, "docs/b.txt": { link: "/home/key.txt" }, ...GO.gemini("@{docs}") });
  const prompt = await world.expand();
  assert.match(prompt, /plain/);
  assert.doesNotMatch(prompt, /secret/);
});

it("a file or folder outside the project stays as typed, even in a trusted project", async () => {
  for (const reference of ["@{/home/key.txt}", "@{../home}", "@{b.txt}"]) {
    const world = inMemory({ ...FILES, "b.txt": { link: "/home/key.txt" }, ...GO.gemini(reference) });
    assert.equal(await world.expand(), reference);
    const { warnings } = await world.planOf();
    assert.match([...warnings].join("\n"), /outside the project/);
  }
});

it("a folder that an argument names does not lead into a host's hidden folder", async () => {
  const files = { ...FILES, "docs/b.txt": { link: "../.claude/x.txt" }, ".claude/x.txt": "secret" };
  assert.doesNotMatch(await inMemory({ ...files, ...GO.gemini("@{{{args}}}") }).expand(["docs"]), /secret/);
});

for (
  const files of [
    { "docs/.env": "secret" },
    { "docs/deep/.ENV.local": "secret" },
    { "docs/.env/key": "secret" },
    { "docs/node_modules/a/index.js": "secret" },
    { "docs/gha-creds-1f.json": "secret" },
    { "docs/b.txt": { link: "../.env" }, ".env": "secret" },
    { "docs/b.txt": "secret", ".git/info/exclude": "b.txt\n" },
  ]
) {
  const [path] = Object.keys(files);
  it(`Gemini withholds ${Object.keys(files).join(" with ")}, in a folder and by name`, async () => {
    const world = inMemory({ ...FILES, ...files, "docs/.env.example": "sample", ...GO.gemini(`@{docs} @{${path}}`) });
    const prompt = await world.expand();
    assert.match(prompt, /sample[^]*plain/);
    assert.doesNotMatch(prompt, /secret/);
    assert.equal((await world.planOf()).warnings.length, 1);
  });
}
