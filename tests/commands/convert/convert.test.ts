import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { PathTaken, writeWhole } from "../../../adapters/fs/write_file.ts";
import { link, PROGRAM, project, until } from "../../support/project.ts";
import { WITH_MODES, WITH_SIGNALS } from "../../support/system.ts";

it("neither writes outside the commands folder", () => {
  const here = project({ "/go": "Go", ".cursor": link("~") }, { trusted: false });
  for (const name of ["../x", "a/../../x", "/a/b", "a:..:b", "a\\b"]) {
    here.slash("new", name).fails(2, /cannot be a name/);
    here.slash("convert", "--into", "claude", name).fails(2, /cannot be a name|no file or folder/);
  }
  here.slash("new", "x", "--host", "cursor").fails(3, /write in/);
  here.slash("convert", "--into", "cursor").fails(3, /write in/);
});

it("convert writes what it can, names the rest and exits 1", () => {
  const here = project({ "/fine": "Go $ARGUMENTS", "/shell": "!`ls`", "/broken": "---\nsubtask: 3\n---" });
  const { status, stdout, says } = here.slash("convert", "--into", "cursor");
  assert.deepEqual([status, stdout], [1, "write   .cursor/commands/fine.md  from .opencode/commands/fine.md\n"]);
  says(/left out \/broken: .*broken.md:2[^]*left out \/shell .*no shell blocks/);
  here.slash("convert", "--into", "cursor", "--lossy", "shell").prints(/write/).says(/no shell blocks/);
});

it("a copy never shadows its original, follows it, and --check sees it drift", () => {
  const here = project({ ".claude/commands/go.md": "One $0" });
  const convert = (...more) => here.slash("convert", "--into", "opencode", ...more);
  convert("--dry-run").prints(/write/);
  assert.equal(convert("--check").status, 1);
  convert().prints(/write/);
  convert("--check").prints("");
  here.write({ ".claude/commands/go.md": "Two $0" }).slash("go", "a").prints("Two a");
  assert.match(convert("--check").stdout, /has drifted/);
  convert().prints(/replace/);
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

const modeOf = (path) => (fs.statSync(path).mode & 0o777).toString(8);

const MANY = 400;

function startConversion(here) {
  return new Deno.Command(PROGRAM[0], {
    args: [...PROGRAM.slice(1), "convert", "--into", "claude"],
    cwd: here.root,
    env: here.env,
    clearEnv: true,
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/**
 * Starts to convert many commands, and returns once the first is written. Each copy comes with a long warning, so the
 * conversion is held part way, on a full pipe, until the test reads its output.
 */
async function heldConversion() {
  const commands = Array.from({ length: MANY }, (_, index) => [
    `/c${index}`,
    `---\n${"k".repeat(900)}: dropped\n---\nDo ${index}`,
  ]);
  const here = project(Object.fromEntries(commands));
  const child = startConversion(here);
  await until(() => here.exists(".claude/commands/c0.md"));
  return { here, child };
}

/** Interrupts a held conversion, and waits until it is due to look for a signal, which it does every 25 ms. */
async function interrupt(child) {
  child.kill("SIGINT");
  await new Promise((resolve) => setTimeout(resolve, 100));
}

it("new files and folders respect the umask, and a replaced file keeps its mode", WITH_MODES, () => {
  const here = project({ "/go": "One" });
  here.shell("umask 027; slash new --host cursor fresh && slash convert --into claude go && slash trust").prints(/go/);
  const paths = [".cursor/commands/fresh.md", ".claude/commands/go.md", ".claude", "~/.local/state/slash/trust"];
  assert.deepEqual(paths.map(here.at).map(modeOf), ["640", "640", "750", "750"]);

  const copy = here.at(".claude/commands/go.md");
  for (const [mode, umask] of [["600", "022"], ["664", "077"]]) {
    fs.chmodSync(copy, mode);
    here.write({ "/go": mode }).shell(`umask ${umask}; slash convert --into claude --force go`).prints(/replace/);
    assert.equal(modeOf(copy), mode);
  }
});

const LINKED_ORIGINALS = {
  "a linked folder": { ".claude/commands/a.md": "Mine", ".cursor/commands": link("../.claude/commands") },
  "a linked file": { ".claude/commands/a.md": "Mine", ".cursor/commands/a.md": link("../../.claude/commands/a.md") },
  "an original that is a link": {
    ".cursor/commands/a.md": "Mine",
    ".claude/commands/a.md": link("../../.cursor/commands/a.md"),
  },
  "another command's link": {
    ".claude/commands/a.md": "Other",
    ".cursor/commands/a.md": "Mine",
    ".claude/commands/b.md": link("../../.cursor/commands/a.md"),
  },
  "a folder shared with a host that is not converted": {
    ".claude/commands/a.md": "Other",
    ".opencode/commands/a.md": "Mine",
    ".cursor/commands": link("../.opencode/commands"),
  },
};
for (const [route, files] of Object.entries(LINKED_ORIGINALS)) {
  it(`convert --force does not overwrite an original through ${route}`, () => {
    const here = project(files);
    const { status, says } = here.slash("convert", "--from", "claude", "--into", "cursor", "--force");
    says(/left out \/a: .* is the same file as the original/);
    assert.equal(status, 1);
    assert.equal(here.read(".cursor/commands/a.md"), "Mine");
  });
}

it("convert --check never advises what would overwrite a hand-written file", () => {
  const here = project({ "/mine": "Theirs", ".claude/commands/mine.md": "Mine", "/go": "One" });
  const convert = (...more) => here.slash("convert", "--into", "claude", ...more);
  const { status, stdout, stderr } = convert("--check");
  assert.equal(status, 1);
  assert.match(stdout, /mine.md is not a copy/);
  assert.doesNotMatch(stderr, /--force/);

  convert("go").prints(/write/);
  here.shell("echo Edited >> .claude/commands/go.md");
  convert("--check").says(/--force in place of --check, naming only these commands: go\n/);
  convert("--force", "go").prints(/replace/);
  assert.equal(here.read(".claude/commands/mine.md"), "Mine");
});

it("a closed stdout changes neither the work nor the exit status", () => {
  const here = project({ "/go": "Go" });
  // The loop ends only when the reader has gone.
  const statusOf = (call) => here.shell(`{ while (echo); do :; done; slash ${call}; } | true; exit $PIPESTATUS`).status;
  assert.equal(statusOf("convert --into claude --check"), 1);
  assert.equal(statusOf("convert --into claude"), 0);
  assert.equal(statusOf("new --host cursor fresh"), 0);
  here.write({ "/broken": "---\nsubtask: 3\n---" });
  assert.equal(statusOf("check"), 1);
  assert.equal(statusOf("convert --into gemini --json"), 1);
  for (const file of [".claude/commands/go.md", ".cursor/commands/fresh.md", ".gemini/commands/go.toml"]) {
    assert.ok(here.exists(file), file);
  }
});

it("convert does not list a copy that it failed to write", () => {
  const here = project({ "/go": "Go", ".claude/commands": "A file in the folder's place" });
  here.slash("convert", "--into", "claude").fails(1, /left out \/go: cannot write/);
});

it("writeWhole leaves what is there already, unless it is to replace it", () => {
  const here = project({ "out/taken": "Mine", "out/dangling": link("nowhere") });
  for (const name of ["out/taken", "out/dangling"]) {
    assert.throws(() => writeWhole(here.at(name), "New", { replace: false }), PathTaken);
  }
  assert.equal(here.read("out/taken"), "Mine");
  assert.deepEqual(fs.readdirSync(here.at("out")).sort(), ["dangling", "taken"]);
});

it("an interrupted convert stops, and leaves only whole copies", WITH_SIGNALS, async () => {
  const { here, child } = await heldConversion();
  await interrupt(child);
  const { code, signal } = await child.output();
  assert.deepEqual({ code, signal }, { code: 130, signal: null });
  const names = fs.readdirSync(here.at(".claude/commands"));
  // The pipe holds the warnings of about 65 copies, and no copy is begun after those.
  assert.ok(names.length < MANY / 2, `${names.length} copies were written`);
  for (const name of names) {
    assert.match(name, /^c\d+\.md$/);
    assert.match(here.read(`.claude/commands/${name}`), /\nDo \d+\n$/);
  }
});

it("an interrupt after the last copy is written still gives its exit status", WITH_SIGNALS, async () => {
  // With names this long, the report fills the pipe, and slash is held there until the test reads it.
  const names = Array.from({ length: MANY }, (_, index) => `${"c".repeat(200)}${index + 100}`);
  const here = project(Object.fromEntries(names.map((name) => [`/${name}`, "Go"])));
  const child = startConversion(here);
  const report = child.stdout.getReader();
  await report.read();
  report.releaseLock();
  await interrupt(child);
  await child.stdout.pipeTo(new WritableStream());
  await child.stderr.cancel();
  assert.equal((await child.status).code, 130);
});

it("two converts at once both succeed", async () => {
  const { here, child } = await heldConversion();
  here.slash("convert", "--into", "claude").prints(/write .*c99.md/);
  assert.equal((await child.output()).code, 0);
});

it("convert keeps a file that appears after its plan was made", async () => {
  const { here, child } = await heldConversion();
  // By name, c99 comes last.
  here.write({ ".claude/commands/c99.md": "Mine" });
  assert.equal((await child.output()).code, 1);
  assert.equal(here.read(".claude/commands/c99.md"), "Mine");
});

it("convert --from reports the orphans of that host alone, and removes none", () => {
  const here = project({ "/kept": "Kept", ".claude/commands/gone.md": "Gone" });
  const convert = (...more) => here.slash("convert", "--into", "cursor", ...more);
  convert().prints(/write/);
  convert("--from", "claude", "--check").prints("").says("");
  fs.rmSync(here.at(".claude/commands/gone.md"));
  convert("--from", "opencode", "--force").prints(/keep/).says("");
  const { status, stdout } = convert("--from", "claude", "--check");
  assert.deepEqual([status, stdout], [
    1,
    ".cursor/commands/gone.md has no original that converts; it was made from .claude/commands/gone.md\n",
  ]);
  convert("--from", "claude", "--force").says(/gone.md is a copy/);
  assert.deepEqual(fs.readdirSync(here.at(".cursor/commands")).sort(), ["gone.md", "kept.md"]);
});

it("convert --user never takes a project's command for the user's own", () => {
  const files = { "/go": "Theirs", "/run": "!`echo theirs`", "~/.config/opencode/commands/go.md": "Mine" };
  const here = project(files, { trusted: false });
  here.slash("convert", "--into", "claude", "--user", "go").prints(/write/);
  assert.match(here.read("~/.claude/commands/go.md"), /Mine/);
  here.slash("convert", "--into", "claude", "--user", "run").fails(2, /"run" of yours/);
});

it("convert never writes a private file's text into a project's copy", () => {
  const command = {
    outside: { template: "Use {file:~/key}" },
    hidden: { template: "Use {file:.env}" },
    shared: { template: "Use {file:style.md}" },
  };
  const here = project({ "opencode.json": { command }, "~/key": "secret", ".env": "secret", "style.md": "tabs" });
  const { status, says } = here.slash("convert", "--into", "claude", "--lossy");
  assert.equal(status, 1);
  says(/left out \/outside: .* ~\/key/).says(/left out \/hidden: .* \.env/);
  assert.deepEqual(fs.readdirSync(here.at(".claude/commands")), ["shared.md"]);
});
