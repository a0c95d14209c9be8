import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { isRunning, project, until } from "../../support/project.ts";
import { PWD, WITH_SIGNALS, WITH_TMPDIR, withSlashes } from "../../support/system.ts";

/** The temporary files that slash has left behind. */
function leftovers({ env }) {
  return fs.readdirSync(env.TMPDIR).filter((name) => name.startsWith("slash-"));
}

it("a block gives both streams in order, and a failure is a result", () => {
  const here = project({ "/go": "!`echo a; echo b >&2; echo c; exit 3`!`exit 4`" });
  here.slash("go").prints("a\nb\nc\n[exit status 3][exit status 4]").says(/exit status 3/);
});

it("a block runs in its command's root with no input, and leaves no file behind", () => {
  const here = project({ "pkg/.opencode/commands/go.md": `!\`${PWD}; cat\``, "pkg/src/a": "" });
  here.shell("echo piped | slash -C pkg/src go").prints(`${withSlashes(here.at("pkg"))}\n\npiped`);
  assert.deepEqual(leftovers(here), []);
});

it("a reference sees the file that a block wrote", () => {
  project({ "/go": "!`echo new > made.txt` @made.txt" }).slash("go").prints('<file path="made.txt">\nnew\n</file>');
});

it("--jobs overlaps blocks and keeps their order", () => {
  project({ "/go": "!`until [ -e b ]; do sleep 0.02; done; echo a` !`touch b; echo b`" }).slash("--jobs", "2", "go")
    .prints("a b");
});

it("--dry-run leaves blocks as written, and needs no trust", () => {
  project({ "/go": "$1 !`echo $1`" }, { trusted: false }).slash("--dry-run", "go", "a").prints("a !`echo $1`");
});

it("a block that runs out of time is ended with all that it started, even what ignores SIGTERM", WITH_SIGNALS, () => {
  const here = project({
    "/go": "!`slash inner`",
    "/inner": "!`trap '' TERM; sleep 60 & echo $! > pid; wait`",
  });
  here.slash("--timeout", "4", "go").fails(1, /`slash inner` ran past the limit of 4 s/);
  assert.ok(!isRunning(here.read("pid")));
});

it("a signal ends the block, and nothing is printed", WITH_SIGNALS, async () => {
  const here = project({ "/go": "Half !`echo $$ > pid; sleep 60`" });
  const { child, done } = here.start("--no-stdin", "go");
  await until(() => here.exists("pid") && here.read("pid"));
  Deno.kill(child.pid, "SIGINT");
  (await done).fails(130, "");
  assert.deepEqual([isRunning(here.read("pid")), leftovers(here)], [false, []]);
});

it("a process left holding the output does not hang the run", () => {
  project({ "/go": "!`sleep 60 & echo done`" }).slash("go").prints("done").says(/held its output open/);
});

it("an inner call's warnings stay warnings", () => {
  project({ "/go": "<!`slash inner $1`>", "/inner": "$1 @gone.txt" }).slash("go", "it's").prints("<it's @gone.txt>")
    .says(/warning: @gone.txt/);
});

it("an inner failure fails the run and names the chain, unless the block handles it", () => {
  const here = project({
    "/a": "!`slash b`",
    "/b": "!`slash gone | cat; echo more`",
    "/handled": "!`slash gone || echo none`",
  });
  here.slash("a").fails(1, /\/a → \/b → \/gone: unknown command/);
  here.slash("handled").prints("none");
});

/** Blocks in which an inner call fails, each with the exit status of the outer call. */
const INNER_FAILURES = [
  ["true || true; slash gone; echo done", 1],
  ["if true; then x=$(slash gone); echo done; fi", 1],
  ["slash gone && echo more", 1],
  ["sh -c 'slash gone'", 1],
  ["slash gone || exit 2", 0],
  ["if slash gone; then :; fi", 0],
  ["slash gone; echo $?", 0],
  ["slash gone && echo more; echo done", 1],
  ["f() { slash gone; }; f; echo done", 1],
  ["if false; then :; else slash gone; fi; echo done", 1],
  ["true || true\nslash gone\necho done || true", 1],
  ["x=$(slash gone) || x=none", 0],
  ["{ slash gone; } ||\n echo none", 0],
  ["slash gone &&\n echo some || echo none", 0],
  ["! slash gone", 0],
  ["f() { slash gone; }; f || echo none", 0],
  ["while slash gone; do :; done", 0],
];

for (const [block, status] of INNER_FAILURES) {
  it(`${block} ${status ? "does not handle" : "handles"} the failure`, () =>
    assert.equal(project({ "/go": `!\`${block}\`` }).slash("go").status, status));
}

it("the word slash is left alone where it is no command", () => {
  const script =
    "a=(slash b); case slash in x | slash ) echo ${a[0]};; esac; [[ a && slash == slash ]] && echo slash c";
  project({ "/go": `!\`${script}\`` }).slash("go").prints("slash\nslash c");
});

it("an empty or relative TMPDIR still runs a block", () => {
  const here = project({ "/go": "!`echo hi`", "sub/tmp/a": "" });
  for (const folder of ["", ".", "tmp"]) here.shell(`cd sub; TMPDIR=${folder} slash go`).prints("hi");
});

it("with no temporary folder, a block gets its values, and not by its command line", WITH_TMPDIR, () => {
  const here = project({ "/go": '!`echo "$1" "$SLASH_VALUES"; ps -o args= -p $$ | grep -c "hidde[n]"; true`' });
  here.shell("TMPDIR=/dev/null/none slash go 'hidden $(id)'").prints("hidden $(id) \n0");
  here.shell("TMPDIR=/dev/null/none slash go $(printf %0100000d 1)").fails(1, /cannot make a temporary folder/);
});

it("with no temporary folder, a slash in a block does not run, and says why", WITH_TMPDIR, () => {
  const here = project({ "/go": "!`slash hi 2>/dev/null | cat`", "/far": "!`sh call`", "/hi": "Hi", call: "slash hi" });
  here.shell("TMPDIR=/dev/null/none slash go").fails(1, /cannot make a temporary folder/);
  here.shell("TMPDIR=/dev/null/none slash far").prints(/cannot make a temporary folder.*\n\[exit status 1\]/);
});

it("output that is not UTF-8 gives a warning, and a real replacement character does not", () => {
  const here = project({ "/bad": "!`printf 'caf\\351'`", "/good": "!`echo \ufffd`" });
  here.slash("bad").prints("caf\ufffd").says(/warning: the output of .* is not UTF-8/);
  here.slash("good").prints("\ufffd").says("");
});

it("a cycle fails the run even where it is handled, and so does nesting without end", () => {
  const here = project({ "/ping": "!`slash pong || true`", "/pong": "!`slash ping`", "/deep": "!`slash deep x$1`" });
  here.slash("ping").fails(1, /cycle: \/ping → \/pong → \/ping/);
  here.slash("deep").fails(1, /16 levels/);
});
