import * as fc from "fast-check";
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import { join } from "node:path";
import { after, it } from "node:test";
import { DiskView } from "../../../adapters/fs/disk_view.ts";
import { SEEDED } from "../../support/samples.ts";
import { WITH_FIFOS } from "../../support/system.ts";

const top = fs.mkdtempSync(join(os.tmpdir(), "slash-view-"));
after(() => fs.rmSync(top, { recursive: true }));

it("answers as a fresh view does, whatever was asked before", WITH_FIFOS, () => {
  fs.mkdirSync(join(top, "a/b"), { recursive: true });
  fs.writeFileSync(join(top, "a/b/file"), "text");
  fs.linkSync(join(top, "a/b/file"), join(top, "a/twin"));
  fs.symlinkSync("a", join(top, "link"));
  fs.symlinkSync("b/file", join(top, "a/shortcut"));
  fs.symlinkSync("gone", join(top, "a/dangling"));
  assert.ok(new Deno.Command("mkfifo", { args: [join(top, "a/fifo")] }).outputSync().success);

  const names = ["", "b", "B", "b/file", "b/file/below", "twin", "shortcut", "dangling", "dangling/below", "fifo"];
  const paths = ["", ...["a", "link", "gone"].flatMap((folder) => names.map((name) => join(folder, name)))];
  const question = fc.tuple(fc.constantFrom("inspect", "list", "read"), fc.constantFrom(...paths));
  fc.assert(
    fc.property(fc.array(question, { minLength: 40, maxLength: 80 }), (questions) => {
      const view = new DiskView();
      for (const [kind, path] of questions) {
        assert.deepEqual(view[kind](join(top, path)), new DiskView()[kind](join(top, path)), `${kind} ${path}`);
      }
    }),
    SEEDED,
  );
});
