import assert from "node:assert/strict";
import { it } from "node:test";
import { HOSTS } from "../core/hosts/mod.ts";
import { link, project } from "./support/project.ts";

it("a new command runs as written and passes check, in every host", () => {
  const here = project();
  for (const { id } of HOSTS) {
    here.slash("new", `for-${id}`, "--host", id).prints(new RegExp(`for-${id}`));
    assert.match(here.slash("--from", id, `for-${id}`, "closures").stdout, /example: closures/);
  }
  here.slash("check", "--strict").prints("").says(/9 commands/);
});

it("a new mod and a new tool run as written", () => {
  const here = project();
  here.slash("new", "--mod", "ask");
  here.slash("new", "--tool", "greet");
  here.slash("ask", "closures").prints(/Explain closures/);
  here.slash("tool", "call", "greet").prints("Hello, world");
});

it("new writes for the host in use, takes a piped body, and never overwrites", () => {
  const here = project({ ".claude/commands/old.md": "Old" });
  here.shell("echo 'Say $0: it' | slash new git:say").prints(here.at(".claude/commands/git/say.md"));
  here.slash("git/say", "a").prints("Say a: it");
  here.slash("new", "old").fails(1, /there already/);
  here.slash("new", "--user", "mine").prints(here.at("~/.config/opencode/commands/mine.md"));
  assert.equal(here.read(".claude/commands/old.md"), "Old");
});

it("neither writes outside the commands folder", () => {
  const here = project({ "/go": "Go", ".cursor": link("~") }, { trusted: false });
  for (const name of ["../x", "a/../../x", "/a/b", "a:..:b", "a\\b"]) {
    here.slash("new", name).fails(2, /cannot be a name/);
    here.slash("convert", "--into", "claude", name).fails(2, /cannot be a name/);
  }
  here.slash("new", "x", "--host", "cursor").fails(3, /write in/);
  here.slash("convert", "--into", "cursor").fails(1, /write in/);
});

it("convert writes what it can, names the rest and exits 1", () => {
  const here = project({ "/fine": "Go $ARGUMENTS", "/shell": "!`ls`", "/broken": "---\nsubtask: 3\n---" });
  const { status, stdout, says } = here.slash("convert", "--into", "cursor");
  assert.deepEqual([status, stdout], [1, "write   .cursor/commands/fine.md  from .opencode/commands/fine.md\n"]);
  says(/left out \/broken: .*broken.md:2[^]*left out \/shell .*no shell blocks/);
  here.slash("convert", "--into", "cursor", "--lossy", "shell").prints(/write/).says(/no shell blocks/);
});

it("a copy never shadows its original, is overwritten only with --force, and --check sees it drift", () => {
  const here = project({ ".claude/commands/go.md": "One $0" });
  const convert = (...more) => here.slash("convert", "--into", "opencode", ...more);
  convert("--dry-run").prints(/write/);
  assert.equal(convert("--check").status, 1);
  convert().prints(/write/);
  convert("--check").prints("");
  here.write({ ".claude/commands/go.md": "Two $0" }).slash("go", "a").prints("Two a");
  assert.match(convert("--check").stdout, /has drifted/);
  convert().fails(1, /--force/);
  convert("--force").prints(/replace/);
  here.slash("--from", "opencode", "go", "a").prints("Two a");
  assert.match(here.shell("rm .claude/commands/go.md; slash convert --into opencode --check").stdout, /no original/);
});

it("convert never writes a variable's value into a copy", () => {
  const here = project({ "opencode.json": { command: { go: { template: "Use {env:TOKEN}" } } } }, {
    env: { TOKEN: "secret" },
  });
  here.slash("convert", "--into", "claude", "--lossy");
  assert.match(here.read(".claude/commands/go.md"), /Use \{env:TOKEN\}/);
});
