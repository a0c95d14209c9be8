import assert from "node:assert/strict";
import { it } from "node:test";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { link, project } from "../../support/project.ts";

const CLOSE = ".claude/commands/close.md";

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
    help: message,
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
    [".claude/commands/a%20b%23%C3%A9.md", pathToFileURL(here.at("~/.claude/commands/b.md")).href],
  );
});

it("SARIF and GitHub's annotations name the real file behind a link", () => {
  const here = project({ "shared/a.md": "Close $1.", ".claude/settings.json": "{}" });
  here.write({ ".claude/commands": link("../shared") });
  const [{ results }] = here.slash("check", "--format", "sarif").json().runs;
  assert.deepEqual(results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri), ["shared/a.md"]);
  assert.match(here.slash("check", "--format", "github").stdout, /file=shared\/a\.md,/);
});

it("a long report ends with a count by rule, and a short one does not", () => {
  const files = Array.from({ length: 10 }, (_, index) => [`.claude/commands/c${index}.md`, "Close $1."]);
  const here = project({ ...Object.fromEntries(files), ".claude/commands/a.md": "See @gone.md" });
  here.slash("check").says(/\n {2}10 {2}counts-from-one\n {3}1 {2}missing-reference\nslash: 11 commands/);
  assert.doesNotMatch(here.slash("check", "--ignore", "missing-reference").stderr, /by rule/);
});

it("--from still knows the syntax of the other hosts", () => {
  const here = project({ ".claude/commands/go.md": "Do {{args}}" });
  assert.match(here.slash("check", "--from", "claude").stdout, /\[foreign-syntax\]/);
});
