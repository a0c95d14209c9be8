// A relative path in a variable leads into the current project, which may be anyone's.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { delimiter } from "node:path";
import { it } from "node:test";
import { mod, outputs } from "../../support/code.ts";
import { project, script } from "../../support/project.ts";

const RUNS = { "/go": "!`echo ran`" };

for (const [entry, folder] of [["tools", "tools"], [".", "."], ["", "."]]) {
  it(`the relative entry "${entry}" in PATH does not let a project supply bash or git`, () => {
    const planted = script("echo planted >> ran");
    const here = project({
      [`${folder}/bash`]: planted,
      [`${folder}/git`]: planted,
      "/reads": "@a.txt",
      "a.txt": "A",
      "~/.config/opencode/commands/mine.md": "!`echo mine`",
    }, { trusted: false });
    here.env.PATH = entry + delimiter + here.env.PATH;
    here.slash("mine").prints("mine");
    here.slash("reads").prints(/\nA\n/);
    assert.ok(!here.exists("ran"));
  });
}

it("a relative XDG_STATE_HOME does not let a project bring its own trust", () => {
  const here = project(RUNS, { trusted: false, env: { XDG_STATE_HOME: "state" } });
  const entry = `slash/trust/${createHash("sha256").update(here.root).digest("hex")}.json`;
  here.write({ [`state/${entry}`]: { version: 1, project: here.root } });
  here.slash("go").fails(3, /not trusted/);

  here.env.XDG_STATE_HOME = here.at("state");
  here.slash("go").prints("ran");
});

it("a relative XDG_CACHE_HOME gives way to the usual folder", () => {
  const here = project({ "~/.letta/mods/a.js": mod(outputs("hello", "1")) }, { env: { XDG_CACHE_HOME: "cache" } });
  here.slash("list").prints(/hello/);
  assert.ok(here.exists("~/.cache/slash"));
  assert.ok(!here.exists("cache"));
});

it("SLASH_TRUST gives no trust when it is set to a no", () => {
  for (const value of ["0", "false", ""]) {
    project(RUNS, { env: { SLASH_TRUST: value } }).slash("go").fails(3, /not trusted/);
  }
});

it("a relative XDG_CONFIG_HOME does not make a project's commands the user's own", () => {
  const here = project({ "cfg/opencode/commands/go.md": "!`echo ran`" }, {
    trusted: false,
    env: { XDG_CONFIG_HOME: "cfg" },
  });
  here.slash("go").fails(2, /unknown command/);
});
