import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "../../support/project.ts";

/** A project with the command `go`, and an agent that subscribes to it for each text of further YAML keys. */
function workflow(...agents) {
  const lines = [
    "model: top",
    "templates: t",
    "variables: { list: [a, 2], none: {} }",
    "commands:",
    '  - { name: go, value: "{{it}}" }',
    "agents:",
    ...agents.map((keys, index) => `  - { id: a${index}, subscribe: [go], ${keys} }`),
  ];
  return { "forge.yaml": `${lines.join("\n")}\n` };
}

const prompt = (text) => `user_prompt: ${JSON.stringify(text)}`;

it("arguments replace the default, which is no template", () => {
  const here = project(workflow(prompt("<{{event.value}}>")));
  here.slash("go").prints("<{{it}}>");
  here.slash("go", "a", "&").prints("<a &>");
});

it("each subscriber gets a delivery, and equal prompts print once", () => {
  const here = project(
    workflow("model: own, tools: [read], system_prompt: Be brief", "", "disable: true", prompt("Other")),
  );
  const { prompt: text, deliveries } = here.slash("--json", "go", "x").json();
  assert.equal(text, "x\n\nOther");
  assert.deepEqual(deliveries.slice(0, 2), [
    { agent: "a0", model: "own", system: "Be brief", prompt: "x", tools: ["read"] },
    { agent: "a1", model: "top", system: null, prompt: "x", tools: [] },
  ]);
  here.slash("--agent", "a3", "go").prints("Other");
  here.slash("--agent", "a2", "go").fails(2, /these do: a0, a1, a3/);
});

it("helpers and partials work as in Forge", () => {
  const text =
    "{{variables.list}} {{json variables.list}} {{#if variables.none}}x{{/if}}{{#if gone.part}}x{{/if}}{{contains variables.list 2}} {{> a.hbs}}";
  project({ ...workflow(prompt(text)), "t/a.hbs": "{{len event.name}} {{> b.txt}}", "t/b.txt": "{{raw}}" }).slash("go")
    .prints('[a, 2] ["a",2] true 2 {{raw}}');
});

it("a partial block loads its partial, which can print the block's content", () => {
  const files = workflow(prompt("{{#> a.hbs}}inner {{event.name}}{{/a.hbs}}"));
  project({ ...files, "t/a.hbs": "own" }).slash("go").prints("own");
  project({ ...files, "t/a.hbs": "<{{> @partial-block}}>" }).slash("go").prints("<inner go>");
  project({ ...files, "t/a.hbs": "{{#> a.hbs}}{{/a.hbs}}" }).slash("go").fails(1, /"a.hbs" includes itself/);
});

it("a partial block prints its content if the partial is missing, and only a plain use of it is a fault", () => {
  const block = "{{#> a.hbs}}fallback {{event.name}}{{/a.hbs}}";
  const withFallback = project(workflow(prompt(block)));
  withFallback.slash("go").prints("fallback go");
  assert.doesNotMatch(withFallback.slash("check").stdout, /missing-partial/);

  const withPlainUse = project(workflow(prompt(`${block}{{> a.hbs}}`)));
  withPlainUse.slash("go").fails(1, /the partial "a.hbs" is missing/);
  assert.match(withPlainUse.slash("check").stdout, /missing-partial/);

  const inOtherBlock = project({ ...workflow(prompt("{{#> b.hbs}}x{{/b.hbs}}")), "t/b.hbs": "{{> a.hbs}}" });
  inOtherBlock.slash("go").fails(1, /the partial "a.hbs" is missing/);
});

it("an inline partial can be used in a partial block", () => {
  const text = '{{#*inline "a"}}<{{> @partial-block}}>{{/inline}}{{#> a}}x{{/a}}';
  project(workflow(prompt(text))).slash("go").prints("<x>");
});

it("an unknown variable, a missing partial and one without end fail with file and line", () => {
  project(workflow(prompt("{{event.valeu}}"))).slash("go").fails(
    1,
    /forge.yaml:7: the variable "event.valeu" is unknown/,
  );
  project(workflow(prompt("{{> a.hbs}}"))).slash("go").fails(
    1,
    /forge.yaml:7: the partial "a.hbs" is missing \(slash looked in t\)/,
  );
  project({ ...workflow(prompt("{{> a.hbs}}")), "t/a.hbs": "{{> a.hbs}}" }).slash("go").fails(
    1,
    /"a.hbs" includes itself/,
  );
});

it("a system prompt that cannot be made is warned of only where it is used", () => {
  const here = project(workflow('system_prompt: "{{files}}"'));
  here.slash("go", "x").prints("x").says("");
  assert.equal(here.slash("--json", "go", "x").says(/"files" is unknown/).json().deliveries[0].system, null);
});

it("nothing to send is a wrong call, but piped input is something", () => {
  const here = project({ "forge.yaml": "commands: [{ name: go }]" });
  here.slash("go").fails(2, /empty/);
  here.shell("echo x | slash go").prints("x");
});

it("a no-break space after a key is a space", () => {
  project({ "forge.yaml": "commands:\n  - name:\u00a0go\n    value:\u00a0Go" }).slash("go").prints("Go");
});

it("a broken forge.yaml fails the commands that it names", () => {
  project({ "forge.yaml": "commands:\n  - name: go\n   value: x", ".cursor/commands/go.md": "Other" }).slash("go")
    .fails(1, /forge.yaml:3: invalid YAML/);
});

const body = (text) => project({ ".forge/commands/go.md": text });
const nested = (depth, inner) => "{{#if 1}}".repeat(depth) + inner + "{{/if}}".repeat(depth);

/** Partials that each include the next from inside some blocks. */
function chainOfPartials(count, blocks, last) {
  const files = workflow(prompt("{{> p1.hbs}}"));
  for (let level = 1; level < count; level++) files[`t/p${level}.hbs`] = nested(blocks, `{{> p${level + 1}.hbs}}`);
  return project({ ...files, [`t/p${count}.hbs`]: last });
}

/** Two loops and some blocks that take exactly this many steps. A block is two, and each pass through it one more. */
function loops(steps) {
  const outer = 1000;
  const inner = 996;
  const looping = 2 + outer * (3 + inner);
  const rest = `{{#if (and${" 0".repeat(steps - looping - 2)})}}{{/if}}`;
  const text = `{{#each variables.outer}}{{#each @root.variables.inner}}{{/each}}{{/each}}${rest}ok`;
  const variables = JSON.stringify({ outer: Array(outer).fill(1), inner: Array(inner).fill(1) });
  return project({
    "forge.yaml": workflow(prompt(text))["forge.yaml"].replace(/variables: .*/, `variables: ${variables}`),
  });
}

/** A template and a partial that have this many names and values between them. */
function words(count) {
  const tag = (words) => `{{#if (and${" 0".repeat(words - 2)})}}{{else}}{{/if}}`;
  // Each tag's end names its helper once more, and the partial's name is two.
  const most = tag(3999).repeat(4);
  return project({ ...workflow(prompt(`${most}{{> a.hbs}}`)), "t/a.hbs": `${tag(count - 16_003)}ok` });
}

const LIMITS = [
  ["tags", 10_000, "tags", (count) => body(`${"{{!}}".repeat(count)}ok`)],
  ["a tag's length", 10_000, "characters", (length) => body(`{{#if "}}${"é".repeat(length - 12)}"}}ok{{/if}}`)],
  ["a comment's length", 10_000, "characters", (length) => body(`{{!--${"x".repeat(length - 9)}--}}ok`)],
  ["names and values", 20_000, "names and values", words],
  ["blocks", 100, "levels of nesting", (depth) => body(nested(depth, "ok"))],
  ["inverse blocks", 100, "levels of nesting", (depth) => body("{{^a}}".repeat(depth) + "ok" + "{{/a}}".repeat(depth))],
  [
    "else if",
    100,
    "levels of nesting",
    (depth) => body(`{{#if 0}}${"{{else if 0}}".repeat(depth - 1)}{{else}}ok{{/if}}`),
  ],
  ["brackets", 100, "levels of nesting", (depth) => body(`{{and ${"(not ".repeat(depth)}0${")".repeat(depth)}}}`)],
  ["a dotted name", 100, "levels of nesting", (parts) => body(`{{#if a${".a".repeat(parts - 1)}}}{{/if}}ok`)],
  ["partials", 64, "levels of partials", (depth) => chainOfPartials(depth, 0, "ok")],
  ["blocks and partials", 500, "levels of blocks", (depth) => chainOfPartials(10, 49, nested(depth - 451, "ok"))],
  ["steps", 1_000_000, "steps", loops],
];

for (const [what, limit, unit, make] of LIMITS) {
  it(`a template at the limit for ${what} renders, and one past it names the limit`, () => {
    make(limit).slash("go").prints(/^(ok|false)$/m);
    make(limit + 1).slash("go").fails(1, new RegExp(`:\\d+: .*limit of ${limit} ${unit}`));
  });
}

it("only real tags count towards the nesting", () => {
  body(`${"\\{{#if}}".repeat(101)}{{len "${"(".repeat(101)}"}}`).slash("go").prints(/101$/m);
  body("{{#if 0}}{{else if 1}}a{{/if}}".repeat(101)).slash("go").prints("a".repeat(101));
  body(nested(60, `{{!-- ${"{{/if}}".repeat(60)} --}}${nested(60, "a")}`)).slash("go").fails(1, /limit of 100/);
});

it("a line that holds a tag alone is not printed, and a comment moves no error", () => {
  body("a\n{{#if 1}}\n\n  b\n{{!-- }} --}}\n{{/if}}\n\nc {{~len 'd'}}").slash("go").prints("a\n\n  b\n\nc1");
  body("{{!-- a\nb --}}\n{{gone}}").slash("go").fails(1, /go.md:3: the variable "gone"/);
});

const skill = (name, body) => `---\nname: ${name}\ndescription: About ${name}\n---\n${body}\n`;

it("a skill is no Handlebars template, and has only the folders of skills filled", () => {
  const body = "{{ gap }} {{local_skills_path}} {{global_skills_path}} {{agents_skills_path}}";
  const here = project({ "~/forge/skills/brew/SKILL.md": skill("brew", "Mine") });
  here.slash("brew").prints(/Mine/);
  here.write({ ".forge/skills/brew/SKILL.md": skill("brew", body) });
  const filled = `{{ gap }} ${[".forge/skills", "~/forge/skills", "~/.agents/skills"].map(here.at).join(" ")}`;
  here.slash("brew").prints(`Base directory for this skill: ${here.at(".forge/skills/brew")}\n\n${filled}`);
});

it("Forge sees its own skills and the user's shared ones, one level deep", () => {
  const here = project({
    ".forge/skills/own/SKILL.md": skill("own", "x"),
    ".forge/skills/group/deep/SKILL.md": skill("deep", "x"),
    "~/.forge/skills/mine/SKILL.md": skill("mine", "x"),
    "~/.agents/skills/shared/SKILL.md": skill("shared", "x"),
    "~/.agents/skills/group/nested/SKILL.md": skill("nested", "x"),
    ".agents/skills/team/SKILL.md": skill("team", "x"),
  });
  const seen = here.slash("list", "--json").json().filter(({ seenBy }) => seenBy.includes("forge"));
  assert.deepEqual(seen.map(({ name }) => name).sort(), ["mine", "own", "shared"]);
});

it("a skill goes to Forge with its folder, and keeps its braces", () => {
  const here = project({ ".claude/skills/tidy/SKILL.md": skill("tidy", "{{a}}"), ".claude/skills/tidy/b.md": "B" });
  here.slash("convert", "--into", "forge").prints(/^write/);
  assert.match(here.read(".forge/skills/tidy/SKILL.md"), /^\{\{a\}\}$/m);
  assert.equal(here.read(".forge/skills/tidy/b.md"), "B");
});

it("an argument may be a reference in brackets, under the rules for any argument's path", () => {
  const files = { "a b.md": "one\ntwo\n", "[id]": "route", ".env": "secret" };
  const here = project({ ".forge/commands/t.md": "---\nname: t\n---\nSee {{parameters}}", ...files });
  const second = 'See <file path="a b.md" lines="2">\ntwo\n</file>';
  here.slash("t", "@[a b.md:2:2]").prints(second);
  here.slash("t", "@[a", "b.md:2:2].").prints(`${second}.`);
  here.slash("t", "@[id]").prints(/route/);
  here.slash("t", "@[.env]").prints("See @[.env]").says(/hidden file/);
  here.slash("t", "@[no", "such]").prints("See @[no such]").says(/no such file/);
});

it("a skill whose copy is a Forge command keeps that copy", () => {
  const here = project({
    ".claude/skills/arg/SKILL.md": skill("arg", "Tidy $ARGUMENTS."),
    ".forge/commands/arg.md":
      "---\n# Generated by slash convert from .claude/skills/arg/SKILL.md\nname: arg\ndescription: About arg\n---\n\nTidy {{parameters}}.\n",
  });
  here.slash("convert", "--check").prints("");
  here.slash("convert").prints(/forge.commands.arg.md/);
  here.write({ ".claude/skills/arg/SKILL.md": skill("arg", "Sort $ARGUMENTS.") });
  here.slash("convert", "--into", "forge", "--live").prints(/^replace/);
  assert.match(here.read(".forge/commands/arg.md"), /Sort \{\{parameters\}\}/);
  assert.ok(!here.exists(".forge/skills"));
});
