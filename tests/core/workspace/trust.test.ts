import assert from "node:assert/strict";
import { it } from "node:test";
import { inMemory, native, portable } from "../../support/in_memory.ts";

/** An untrusted project whose command `go` cannot be opened until the user agrees that it may read `path`. */
function readingFile(path, reply) {
  const files = { ".opencode/commands/go.md": { link: path }, [path]: "secret" };
  return inMemory(files, { trusted: false, reply });
}

/** The question that the user is asked about reading `path`. */
async function questionAbout(path) {
  const world = readingFile(path, "n");
  await assert.rejects(world.expand(), { status: 3 });
  const question = world.asked.find(({ kind }) => kind === "askUser");
  return Object.values(question).join(" ");
}

for (const reply of ["y", "Y", "yes"]) {
  it(`the reply "${reply}" gives trust`, async () => {
    assert.equal(await readingFile("/home/key.txt", reply).expand(), "secret");
  });
}

for (const reply of ["", "n", "no way", "why?", "yesterday"]) {
  it(`the reply "${reply}" gives no trust`, async () => {
    await assert.rejects(readingFile("/home/key.txt", reply).expand(), { status: 3 });
  });
}

it("a folder whose name only starts like the project's is outside it", async () => {
  await assert.rejects(readingFile("/p-private/key.txt", null).expand(), { status: 3 });
});

it("the question shows control characters as escapes", async () => {
  assert.ok((await questionAbout("/home/a\x1b[2Kb")).includes(`read ${native("/home/a")}\\u001b[2Kb`));
});

it("white space cannot push a part of the question off the screen", async () => {
  const path = `/home/a${" ".repeat(80)}b${"\n".repeat(80)}c`;
  assert.match(portable(await questionAbout(path)), /read \/home\/a b\n +c/);
});
