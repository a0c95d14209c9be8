// Files made to exhaust a reader. Each call has 20 seconds and 1.5 GB.
import { it } from "node:test";
import { link, project } from "../support/project.ts";

const capped = (here, call) => here.shell(`ulimit -d 1500000; timeout -s KILL 20 slash ${call}`);
const levels = (count, make) => Array.from({ length: count }, (_, level) => make(level));
const bomb = `a0: &a0 [x]\n${levels(30, (n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}x]\n`).join("")}`;
const forge = (prompt, more = "") =>
  `${more}templates: t\ncommands: [{ name: go }]\nagents: [{ id: a, subscribe: [go], user_prompt: "${prompt}" }]`;

for (
  const [what, text] of Object.entries({
    backticks: "`",
    "at signs": "@",
    mentions: " @a",
    quotes: '"',
    placeholders: "$1 ",
  })
) {
  it(`a megabyte of ${what} expands and checks`, () => {
    const here = project({ "/go": `Go ${text.repeat((1 << 20) / text.length)}` });
    capped(here, "go a").prints(/^Go/);
    capped(here, "check").says(/1 command/);
  });
}

it("a YAML alias bomb is refused, or in front matter is text", () => {
  capped(project({ "forge.yaml": forge("{{json variables}}", `${bomb}variables: *a30\n`) }), "go").fails(
    2,
    /aliases expand past the limit/,
  );
  capped(project({ "/go": `---\n${bomb}description: *a30\n---\nGo` }), "go").prints("Go");
});

it("partials that double at each level are refused", () => {
  const partials = Object.fromEntries(levels(40, (n) => [`t/${n}.hbs`, `{{> [${n + 1}.hbs]}}`.repeat(2)]));
  for (const last of ["", "x".repeat(1000)]) {
    capped(project({ ...partials, "t/40.hbs": last, "forge.yaml": forge("{{> [0.hbs]}}") }), "go").fails(1, /limit of/);
  }
});

it("a recursive partial and loops within loops are refused", () => {
  capped(project({ "t/a.hbs": "{{> a.hbs}}", "forge.yaml": forge("{{> a.hbs}}") }), "go").fails(1, /includes itself/);
  const loops = "{{#each @root.variables}}".repeat(20) + "{{/each}}".repeat(20);
  capped(project({ "forge.yaml": forge(loops, "variables: [1, 2, 3, 4, 5]\n") }), "go").fails(1, /limit of/);
});

it("a long Handlebars template renders or names a limit", () => {
  const call = (text) => capped(project({ ".forge/commands/go.md": text }), "go");
  call(`{{!-- ${"a".repeat(390)} --}}x`.repeat(10_000)).prints("x".repeat(10_000));
  call(`{{len "${"a".repeat(9690)}"}}`.repeat(400)).prints("9690".repeat(400));
  call("{{not a}}".repeat(10_000)).prints("true".repeat(10_000));
  const refused = [
    `{{and${" a".repeat(4847)}}}`.repeat(400),
    `{{not a${".a".repeat(4845)}}}`.repeat(400),
    `{{#if 0}}${"{{else if 0}}".repeat(9000)}{{/if}}`,
    `{{len ${"(json ".repeat(99)}'"'${")".repeat(99)}}}`,
    '{{#*inline "a"}}{{> a}}{{/inline}}{{> a}}',
    `{{#*inline "a"}}{{and${" a".repeat(4000)}}}{{> a}}{{/inline}}{{> a}}`,
  ];
  for (const text of refused) call(text).fails(1, /go.md:1: .*limit of/);
});

it("blocks that print nothing count as steps of the loop round them", () => {
  const blocks = "{{#if 0}}{{/if}}".repeat(4000);
  const loops = `${"{{#each @root.variables}}".repeat(8)}${blocks}${"{{/each}}".repeat(8)}`;
  capped(project({ "forge.yaml": forge(loops, "variables: [1, 2, 3, 4, 5]\n") }), "go").fails(1, /1000000 steps/);
});

it("helpers that read a long value in a loop are refused", () => {
  const map = Object.fromEntries(levels(20_000, (n) => [`key${n}`, "x".repeat(50)]));
  const variables = `variables: ${JSON.stringify({ map, list: levels(400, Number) })}\n`;
  for (const test of ["(eq @root.variables 1)", "(json @root.variables)", "@root.variables.map"]) {
    const loops = `${"{{#each @root.variables.list}}".repeat(2)}{{#if ${test}}}{{/if}}{{/each}}{{/each}}`;
    capped(project({ "forge.yaml": forge(loops, variables) }), "go").fails(1, /1000000 steps/);
  }
});

it("nesting without end is refused in every format", () => {
  const deep = "[".repeat(1 << 20);
  capped(project({ "opencode.json": deep }), "go").fails(2, /opencode.json:1: invalid JSON/);
  capped(project({ "forge.yaml": deep }), "go").fails(2, /forge.yaml:1: invalid YAML/);
  capped(project({ ".gemini/commands/go.toml": `a = ${deep}` }), "go").fails(1, /go.toml:1: invalid TOML/);
  capped(project({ ".forge/commands/go.md": `{{a ${"(a ".repeat(300_000)}}}` }), "go").fails(
    1,
    /go.md:1: invalid Handlebars/,
  );
});

it("a FIFO or a device where a file should be is refused, not waited for", () => {
  const here = project({ "/zero": link("/dev/zero"), "/ref": "@pipe.txt" });
  here.shell("mkfifo .opencode/commands/go.md opencode.json pipe.txt");
  for (const name of ["go", "zero"]) capped(here, name).fails(1, /not a regular file/);
  capped(here, "ref").prints("@pipe.txt");
  capped(here, "list").prints("ref\t@pipe.txt");
});

it("a loop of links is skipped, and a maze of them is cut short", () => {
  const maze = levels(30, (n) => ["a", "b"].map((name) => [`maze/${n}/${name}`, link(`../${n + 1}`)])).flat();
  const here = project({
    ...Object.fromEntries(maze),
    "maze/30/end.md": "End",
    ".opencode/commands/maze": link("../../maze/0"),
    "/go": link("go.md"),
  });
  capped(here, "go").fails(2, /unknown command/);
  capped(here, "list").prints(/end/);
});

it("a placeholder cannot multiply piped input past the limit", () => {
  const here = project({
    "/go": "$1".repeat(100_000),
    ".forge/commands/h.md": `{{#if true}}${"{{parameters}}".repeat(5000)}{{/if}}`,
    "big.txt": "x".repeat(20 << 20),
  });
  for (const name of ["go", "h"]) capped(here, `${name} - < big.txt`).fails(1, /32 MiB/);
});
