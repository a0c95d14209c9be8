// A disk exists only for the command that `on_disk.sh` runs, so each file of tests runs in a Deno of its own there.
import assert from "node:assert/strict";
import path from "node:path";
import { it } from "node:test";
import { ROOT } from "../../support/project.ts";

const RUNS = [
  ["ignoring-case", "ignoring_case.ts"],
  ["no-hard-links", "no_hard_links.ts"],
];

for (const [disk, file] of RUNS) {
  it(`passes ${file} on the disk ${disk}`, async () => {
    const here = (name) => path.join(import.meta.dirname, name);
    const args = [disk, Deno.execPath(), "test", "-A", "--no-check", here(file)];
    // The tests have no network, so the libraries are fetched first.
    await new Deno.Command(Deno.execPath(), { args: ["cache", "main.ts", here(file)], cwd: ROOT }).output();
    const { success, stdout, stderr } = await new Deno.Command(here("on_disk.sh"), { args, cwd: ROOT }).output();
    const [report, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
    assert.ok(success, report + errors);
    console.log(report);
  });
}
