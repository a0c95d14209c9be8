import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "./support/project.ts";

const workflow = (...agents) => ({
  "forge.yaml":
    `model: top\ntemplates: t\nvariables: { list: [a, 2], none: {} }\ncommands:\n  - { name: go, value: "{{it}}" }\nagents:\n${
      agents.map((agent, index) => `  - { id: a${index}, subscribe: [go], ${agent} }\n`).join("")
    }`,
});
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

it("an unknown variable, a missing partial and one without end fail with file and line", () => {
  project(workflow(prompt("{{event.valeu}}"))).slash("go").fails(
    1,
    /forge.yaml:7: the variable "event.valeu" is unknown/,
  );
  project(workflow(prompt("{{> a.hbs}}"))).slash("go").fails(1, /forge.yaml:7: the partial "a.hbs" is missing/);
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
