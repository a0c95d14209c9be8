import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { z } from "zod";
import { link, project } from "./support/project.ts";

const CLOSE = ".claude/commands/close.md";
const rulesOf = (result) => result.json().map(({ rule }) => rule);

it("nothing to check is a wrong call, and what git ignores is searched only when it is named", () => {
  const here = project({ ".gitignore": "out\n", "out/commands/a.md": "Go", "docs/a.txt": "A" });
  here.slash("check").fails(2, /nothing to check/);
  here.slash("check", "docs").fails(2, /nothing to check/);
  here.slash("check", "out").says(/1 command:/);
});

it("--ignore takes lists and repeats, and refuses an unknown rule", () => {
  const here = project({ [CLOSE]: "Close $1 and $3, see @gone.md" });
  here.slash(
    "check",
    "--strict",
    "--ignore",
    "counts-from-one,position-gap",
    "--ignore=missing-reference,no-subscriber",
  ).prints("");
  here.slash("check", "--ignore", "count-from-one").fails(2, /did you mean counts-from-one/);
});

it("a comment switches a rule off in the header or the TOML, and not in the prompt", () => {
  const comment = "# slash: ignore missing-reference\n";
  const here = project({
    "/a": `---\n${comment}---\n@gone.md`,
    "/b": `${comment}@gone.md`,
    ".gemini/commands/c.toml": `${comment}prompt = "@{gone.md}"`,
    ".gemini/commands/d.toml": `prompt = """\n${comment}@{gone.md}"""`,
  });
  const files = here.slash("check", "--json").json().map(({ file }) => file);
  assert.deepEqual(files, [".gemini/commands/d.toml", ".opencode/commands/b.md"]);
});

it("--fix changes the file behind a link, keeps its mode and other bytes, and reports what is left", () => {
  const here = project({
    "own/close.md": "\ufeffé\r\nClose $1 as $2.\n@gone.md\r\n",
    [CLOSE]: link("../../own/close.md"),
  });
  fs.chmodSync(here.at("own/close.md"), 0o640);
  const result = here.slash("check", "--fix", "--strict", "--json");
  assert.deepEqual([result.status, rulesOf(result)], [1, ["missing-reference"]]);
  assert.equal(here.read("own/close.md"), "\ufeffé\r\nClose $0 as $1.\n@gone.md\r\n");
  assert.equal(fs.statSync(here.at("own/close.md")).mode & 0o777, 0o640);
  assert.ok(fs.lstatSync(here.at(CLOSE)).isSymbolicLink());
  here.slash("check", "--fix").says(/fixed 0 files/);
});

it("--fix lowers no number in a file that a link makes another host's command too", () => {
  const here = project({
    ".opencode/commands/shut.md": "Close $1.",
    [CLOSE]: link("../../.opencode/commands/shut.md"),
    ".claude/commands/open.md": "Open $1.",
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
    [skill]: "---\nname: close\ndescription: Closes an issue\n---\nClose $1.",
    ".cursor/skills": link("../.claude/skills"),
  });
  here.slash("check", "--fix").says(/fixed 1 file/);
  assert.match(here.read(skill), /Close \$0/);
});

it("--fix --dry-run writes nothing, and prints a diff that git can apply", () => {
  const here = project({ [CLOSE]: "Close $1.\r\nNow" });
  here.slash("check", "--fix", "--dry-run").prints(/^-Close \$1\.\r\n\+Close \$0\./m).says(/would fix 1 file/);
  assert.equal(here.read(CLOSE), "Close $1.\r\nNow");
  here.shell("slash check --fix --dry-run | git apply").prints("");
  assert.equal(here.read(CLOSE), "Close $0.\r\nNow");
});

it("--all checks what is installed, and --fix leaves that alone even when it is named", () => {
  const command = "~/.claude/skills/kit/commands/close.md";
  const stale = "~/.claude/plugins/cache/m/old/1";
  const here = project({
    "/go": "Go",
    "~/.claude/skills/kit/.claude-plugin/plugin.json": { name: "kit" },
    [command]: "Close $1.",
    [`${stale}/.claude-plugin/plugin.json`]: { name: "old" },
    [`${stale}/commands/close.md`]: "Close $1.",
  });
  assert.deepEqual(rulesOf(here.slash("check", "--json")), []);
  assert.deepEqual(rulesOf(here.slash("check", "--json", "--all", "--fix").says(/is installed/)), ["counts-from-one"]);
  here.slash("check", "--fix", here.at(command), here.at(stale)).says(/2 warnings; fixed 0 files/);
});

/** What SARIF 2.1.0 asks of the properties that slash writes. No other property is allowed. */
function sarifSchema() {
  const object = z.strictObject;
  const message = object({ text: z.string().min(1) });
  const level = z.enum(["none", "note", "warning", "error"]);
  const count = z.int().min(1);
  const region = object({
    startLine: count,
    startColumn: count,
    endLine: count.optional(),
    endColumn: count.optional(),
  });
  const uri = z.string().regex(/^(?:[\w.~!$&'()*+,;=:@/-]|%[0-9A-F]{2})+$/);
  const location = object({ physicalLocation: object({ artifactLocation: object({ uri }), region }) });
  const rule = object({
    id: z.string(),
    shortDescription: message.optional(),
    fullDescription: message.optional(),
    defaultConfiguration: object({ level }),
  });
  const run = object({
    tool: object({ driver: object({ name: z.string(), version: z.string(), rules: z.array(rule) }) }),
    columnKind: z.enum(["utf16CodeUnits", "unicodeCodePoints"]),
    results: z.array(object({ ruleId: z.string(), level, message, locations: z.array(location) })),
  });
  return object({ $schema: z.url(), version: z.literal("2.1.0"), runs: z.array(run) });
}

it("--format sarif is valid", () => {
  const here = project({ ".claude/commands/a b#é.md": "Close $1.", "~/.claude/commands/b.md": "Close $1." });
  const [{ tool, results }] = sarifSchema().parse(here.slash("check", "--format", "sarif").json()).runs;
  const ids = tool.driver.rules.map(({ id }) => id);
  assert.equal(new Set(ids).size, ids.length);
  assert.ok(results.every(({ ruleId }) => ids.includes(ruleId)));
  assert.deepEqual(
    results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri),
    [".claude/commands/a%20b%23%C3%A9.md", `file://${here.home}/.claude/commands/b.md`],
  );
});

it("--from still knows the syntax of the other hosts", () => {
  const here = project({ ".claude/commands/go.md": "Do {{args}}" });
  assert.match(here.slash("check", "--from", "claude").stdout, /\[foreign-syntax\]/);
});
