import assert from "node:assert/strict";
import { it } from "node:test";
import { GO, inMemory } from "../../support/in_memory.ts";
import { project } from "../../support/project.ts";

const hinted = (hint, body) => `---\nargument-hint: ${hint}\n---\n${body}`;

for (
  const [host, template, typed, missing] of [
    ["opencode", "Explain @$1", "", "<file>"],
    ["opencode", "Explain @src/$ARGUMENTS.ts", "", "<file>"],
    ["opencode", hinted("a path", "@$1"), "", "<file>"],
    ["opencode", hinted("<issue> <branch>", "$1 on $2"), "1", "<branch>"],
    ["opencode", hinted("[flag] <a> [b]", "$1 !`echo $2` $3"), "", "<a>"],
    ["claude", hinted("<a> <b>...", "$0 $1"), "", "<a>, <b>"],
    ["gemini", "@{{{args}}}", "", "<file>"],
    ["forge", "@[{{parameters}}]", "", "<file>"],
    ["codex", hinted("A= [B=]", "$A $B"), "B=1", "A"],
    ["opencode", hinted("<issue>", "Fix $ARGUMENTS"), "", null],
    ["opencode", hinted("<issue> or a URL", "Fix $1"), "", null],
    ["opencode", hinted("<a> <b>", "Fix $1"), "a", null],
    ["opencode", hinted("<a>", "Fix !`echo ${1:-x}`"), "", null],
    ["opencode", hinted("<a>", "Fix $1"), '""', null],
    ["opencode", hinted("[file] or nothing", "Tips @$1"), "", null],
    ["forge", "Go {{#if parameters}}@[{{parameters}}]{{/if}}", "", null],
  ]
) {
  it(`${JSON.stringify(template)} with "${typed}" lacks ${missing ?? "nothing"}`, async () => {
    const refusal = await inMemory(GO[host](template)).planOf(typed).then(() => null, (error) => error);
    assert.equal(refusal && /no value for (.*); usage: slash \/go/.exec(refusal.message)[1], missing);
  });
}

it("a missing argument is a wrong call, in a dry run too, but not for show or with piped input", () => {
  const here = project({ "/explain": "Explain @$1", "/next": "!`echo $(( $1 + 1 ))`" });
  here.slash("explain").fails(2, /no value for <file>; usage: slash \/explain <file>/);
  here.slash("--dry-run", "explain").fails(2, /usage/);
  here.slash("--dry-run", "next", "x").fails(2, /must be an integer/);
  here.shell("true | slash explain").fails(2, /usage/);
  here.shell("echo code | slash explain").prints("Explain\n\ncode");
  assert.deepEqual(here.slash("show", "--json", "explain").json().signature, [
    { name: "file", required: true, named: false },
  ]);
  here.slash("show", "next").prints(/usage +slash \/next \[arg1\]/);
});

it("blank input for a - stops the pipe", () => {
  const here = project({ "/go": "Do $ARGUMENTS" });
  for (const source of ["false", "echo ' '"]) here.shell(`${source} | slash go -`).fails(2, /input is blank/);
  here.slash("go", "-").fails(2, /input is blank/);
});

it("piped input that no placeholder takes is not lost", () => {
  project({ ".claude/commands/go.md": "Do $0." }).shell("echo b | slash go a -").prints("Do a.\n\nARGUMENTS: b");
});

it("input that is not UTF-8 gives a warning", () => {
  const here = project({ "/go": "Go" });
  here.shell("printf 'caf\\351' | slash go").says(/warning: the piped input is not UTF-8/);
  here.shell("printf 'caf\\351' | slash --strict go").fails(1, /--strict/);
});

it("a HOME that is empty or relative is not taken for the home folder", () => {
  const here = project({ "/go": "Go", ".cursor/commands/own.md": "Own" }, { trusted: false });
  for (const home of ["", "."]) {
    here.shell(`HOME=${home} slash go`).prints("Go");
    assert.equal(here.shell(`HOME=${home} slash --json own`).json().scope, "project");
  }
});
