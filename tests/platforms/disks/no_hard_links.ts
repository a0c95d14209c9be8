// disks.test.ts runs these on exFAT, which has no hard links and no permissions.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { PathTaken, writeWhole } from "../../../adapters/fs/write_file.ts";
import { skill } from "../../support/installed.ts";
import { project } from "../../support/project.ts";

it("has a disk with no hard links", () => {
  const here = project({ "a.txt": "A" });
  assert.throws(() => fs.linkSync(here.at("a.txt"), here.at("b.txt")));
});

it("writes a new command, and leaves nothing else", () => {
  const here = project();
  here.shell("echo Hello | slash new --host claude hello").prints(here.at(".claude/commands/hello.md"));
  here.slash("hello").prints("Hello");
  assert.deepEqual(fs.readdirSync(here.at(".claude/commands")), ["hello.md"]);
});

it("never overwrites a file that has come since the look for one", () => {
  const here = project({ "notes/a.txt": "Mine" });
  assert.throws(() => writeWhole(here.at("notes/a.txt"), "Theirs", { replace: false }), PathTaken);
  assert.equal(here.read("notes/a.txt"), "Mine");
  assert.deepEqual(fs.readdirSync(here.at("notes")), ["a.txt"]);
});

it("converts commands and skills, and refreshes the copies", () => {
  const here = project({ "/go": "One", ".agents/skills/pdf/SKILL.md": skill("pdf"), ".agents/skills/pdf/a.txt": "A" });
  here.slash("convert", "--into", "claude").prints(/go\.md/);
  here.write({ "/go": "Two", ".agents/skills/pdf/a.txt": "B" }).slash("convert").prints(/go\.md/);
  assert.match(here.read(".claude/commands/go.md"), /Two/);
  assert.equal(here.read(".claude/skills/pdf/a.txt"), "B");
  assert.equal(here.slash("convert", "--check").status, 0);
});

it("takes no copy for edited because every file here can be run", () => {
  const here = project();
  const elsewhere = fs.mkdtempSync("/run/skills-");
  fs.mkdirSync(path.join(elsewhere, "pdf"));
  fs.writeFileSync(path.join(elsewhere, "pdf/SKILL.md"), skill("pdf"));
  for (const text of ["One", "Two"]) {
    fs.writeFileSync(path.join(elsewhere, "pdf/a.txt"), text);
    here.slash("convert", "--into", "claude", path.relative(here.root, path.join(elsewhere, "pdf"))).prints(/pdf/);
    assert.equal(here.read(".claude/skills/pdf/a.txt"), text);
  }
});

it("fixes a file", () => {
  const here = project({
    ".claude/commands/go.md": "---\ndescription: Goes\nargument-hint: <issue>\n---\nClose issue $1.",
  });
  assert.equal(here.slash("check", "--fix").status, 0);
  assert.match(here.read(".claude/commands/go.md"), /issue \$0/);
});

it("remembers trust, and runs a block", () => {
  const here = project({ "/go": "!`echo $1`" }, { trusted: false });
  here.slash("trust").says(/now trusted/);
  here.slash("go", "ran").prints("ran");
});

it("keeps what a plugin stores", () => {
  const here = project({
    ".opencode/plugins/count.js": `export default { id: "count", async setup(ctx) {
      const count = (await ctx.storage.get("count") ?? 0) + 1;
      await ctx.storage.set("count", count);
      await ctx.tool.transform((tools) => tools.add({
        name: "count", description: "Counts", input: { type: "object" }, execute: () => ({ content: String(count) }),
      }));
    } };`,
  });
  for (const count of ["1", "2", "3"]) here.slash("tool", "call", "count").prints(count);
});
