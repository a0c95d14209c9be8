import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { has, link, project } from "../../support/project.ts";
import { WITH_MODES, WITH_ULIMIT } from "../../support/system.ts";

const CLOSE = ".claude/commands/close.md";
const HINT = "---\nargument-hint: <issue> [reason]\n---\n";
const FAULTY = `${HINT}Close $1.`;
const FIXED = `${HINT}Close $0.`;
const IS_ROOT = Deno.uid() === 0;
/** Root may read and write anything, until it gives up these capabilities. */
const AS_USER = IS_ROOT ? "setpriv --bounding-set=-dac_override,-dac_read_search,-chown,-fowner" : "";
const withPermissions = { skip: WITH_MODES.skip || IS_ROOT && !has("setpriv") };
const rulesOf = (result) => result.json().map(({ rule }) => rule);

it("--fix changes the file behind a link, keeps its mode and other bytes, and reports what is left", () => {
  const here = project({
    "own/close.md": `\ufeff${HINT}é\r\nClose $1 as $2.\n@gone.md\r\n`,
    [CLOSE]: link("../../own/close.md"),
  });
  fs.chmodSync(here.at("own/close.md"), 0o640);
  const result = here.slash("check", "--fix", "--strict", "--json");
  assert.deepEqual([result.status, rulesOf(result)], [1, ["optional-position", "missing-reference"]]);
  assert.equal(here.read("own/close.md"), `\ufeff${HINT}é\r\nClose $0 as $1.\n@gone.md\r\n`);
  if (!WITH_MODES.skip) assert.equal(fs.statSync(here.at("own/close.md")).mode & 0o777, 0o640);
  assert.ok(fs.lstatSync(here.at(CLOSE)).isSymbolicLink());
  here.slash("check", "--fix").says(/fixed 0 files/);
});

it("--fix lowers no number in a file that a link makes another host's command too", () => {
  const here = project({
    ".opencode/commands/shut.md": FAULTY,
    [CLOSE]: link("../../.opencode/commands/shut.md"),
    ".claude/commands/open.md": FAULTY,
    ".cursor/commands": link("../.claude/commands"),
  });
  for (const scope of [[], [".claude"], ["--from", "claude"]]) {
    here.slash("check", "--fix", ...scope).says(/is a command of \w+ too/).says(/fixed 0 files/);
  }
  here.slash("shut", "7").prints("Close 7.");
});

it("--fix lowers the numbers in a skill that several hosts share", () => {
  const skill = ".claude/skills/close/SKILL.md";
  const here = project({
    [skill]: "---\nname: close\ndescription: Closes an issue\nargument-hint: <issue>\n---\nClose $1.",
    ".cursor/skills": link("../.claude/skills"),
  });
  here.slash("check", "--fix").says(/fixed 1 file/);
  assert.match(here.read(skill), /Close \$0/);
});

it("--fix --dry-run writes nothing, and prints a diff that git can apply", () => {
  const here = project({ [CLOSE]: `${FAULTY}\r\nNow` });
  here.slash("check", "--fix", "--dry-run").prints(/^-Close \$1\.\r\n\+Close \$0\./m).says(/would fix 1 file/);
  assert.equal(here.read(CLOSE), `${FAULTY}\r\nNow`);
  here.shell("slash check --fix --dry-run | git apply").prints("");
  assert.equal(here.read(CLOSE), `${FIXED}\r\nNow`);
});

it("--all checks what is installed, and --fix leaves that alone even when it is named", () => {
  const command = "~/.claude/skills/kit/commands/close.md";
  const stale = "~/.claude/plugins/cache/m/old/1";
  const here = project({
    "/go": "Go",
    "~/.claude/skills/kit/.claude-plugin/plugin.json": { name: "kit" },
    [command]: FAULTY,
    [`${stale}/.claude-plugin/plugin.json`]: { name: "old" },
    [`${stale}/commands/close.md`]: FAULTY,
  });
  assert.deepEqual(rulesOf(here.slash("check", "--json")), []);
  assert.deepEqual(rulesOf(here.slash("check", "--json", "--all", "--fix").says(/is installed/)), ["counts-from-one"]);
  here.slash("check", "--fix", here.at(command), here.at(stale)).says(/2 warnings; fixed 0 files/);
});

it("--fix names each file that it changes, and leaves other places alone until they are named", () => {
  const others = ["old", "clone", "~"].map((place) => `${place}/.claude/commands/${place.length}.md`);
  const here = project({
    ".gitignore": "old",
    ...Object.fromEntries([CLOSE, ...others].map((name) => [name, FAULTY])),
  });
  here.shell("git init -q clone").prints("");
  here.slash("check", "--fix", "--json").says(/^slash: fixed \.claude\/commands\/close\.md$/m).says(
    /outside the project/,
  );
  here.slash("check", "--fix", ".").says(/ignored by git/).says(/another repository/).says(/fixed 0 files/);
  assert.deepEqual([CLOSE, ...others].map(here.read), [FIXED, FAULTY, FAULTY, FAULTY]);
  here.slash("check", "--fix", "old", "clone", here.at("~/.claude")).says(/fixed 3 files/);
  assert.deepEqual(others.map(here.read), [FIXED, FIXED, FIXED]);
});

it("--fix keeps hard links, and lowers no number that one of them gives to another host", () => {
  const here = project({ [CLOSE]: FAULTY, ".claude/commands/open.md": FAULTY, "/go": "Go" });
  here.shell(`ln ${CLOSE} .claude/commands/shut.md; ln .claude/commands/open.md .opencode/commands/begin.md`).prints(
    "",
  );
  assert.equal(here.slash("check", "--fix").says(/is a command of OpenCode too/).status, 0);
  assert.deepEqual([CLOSE, ".claude/commands/shut.md", "/begin"].map(here.read), [FIXED, FIXED, FAULTY]);
  assert.equal(fs.statSync(here.at(CLOSE)).nlink, 2);
});

for (const prefix of ["", AS_USER]) {
  it(`--fix keeps a file's owner and group ${prefix && "without the right to set them"}`, {
    skip: !IS_ROOT || !has("setpriv"),
  }, () => {
    const here = project({ [CLOSE]: FAULTY });
    here.shell(`chown 1234:5678 ${CLOSE}; chmod 666 ${CLOSE}; ${prefix} slash check --fix`).says(/fixed 1 file/);
    const { uid, gid, mode } = fs.statSync(here.at(CLOSE));
    assert.deepEqual([here.read(CLOSE), uid, gid, mode & 0o777], [FIXED, 1234, 5678, 0o666]);
    assert.deepEqual(fs.readdirSync(here.at(".claude/commands")), ["close.md"]);
  });
}

it("--fix leaves a read-only file alone and fails, also in a dry run", () => {
  const here = project({ [CLOSE]: FAULTY });
  fs.chmodSync(here.at(CLOSE), 0o444);
  here.slash("check", "--fix", "--dry-run").fails(1, /close.md is not fixed, because it is read-only/);
  const result = here.slash("check", "--fix", "--json").says(/is read-only/);
  assert.deepEqual([result.status, rulesOf(result), here.read(CLOSE)], [1, ["counts-from-one"], FAULTY]);
});

for (const links of ["", `ln ${CLOSE} twin;`]) {
  it(`--fix leaves a file whole when it has no room to grow ${links && "in place"}`, WITH_ULIMIT, () => {
    const limit = 256 * 1024;
    const text = "---\ndescription: For the #ops room\n---\n".padEnd(limit, "word\n");
    const here = project({ [CLOSE]: text });
    const result = here.shell(`${links} trap "" XFSZ; ulimit -f ${limit / 1024}; slash check --fix`);
    assert.equal(result.says(/cannot write .*close.md/).status, 1);
    assert.ok(here.read(CLOSE) === text);
  });
}

for (const mode of ["000", "444"]) {
  it(`a folder of mode ${mode} is an error`, withPermissions, () => {
    const here = project({ "/go": "Go", "/deep/go": "Go" });
    const folder = ".opencode/commands/deep";
    const run = (line) => here.shell(`chmod ${mode} ${folder}; ${AS_USER} ${line}; s=$?; chmod 755 ${folder}; exit $s`);
    for (const path of ["", folder]) {
      const result = run(`slash check --json ${path}`).says("");
      assert.deepEqual([result.status, result.json().map(({ file, rule }) => [file, rule])], [1, [[
        folder,
        "unreadable",
      ]]]);
    }
    run("slash list").prints(/^go/).says(/warning: .*deep cannot be listed: permission denied/);
  });
}
