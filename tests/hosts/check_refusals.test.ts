// What real agents refuse, or take for plain text, beside what `slash check` says of the same files.
import assert from "node:assert/strict";
import { link } from "../support/project.ts";
import { LAST_PLUGIN, menuOf } from "./menus.ts";
import { typeInto } from "./type_into.ts";
import { itOn } from "./with_agent.ts";

const markdown = (header, body = "Go on.") => `---\n${header}\n---\n${body}\n`;
const GO = markdown("description: About");

/** Runs `slash check` once, and returns a function that gives the rules broken by the files with this in their path. */
function check(here, ...paths) {
  const findings = here.slash("check", "--json", ...paths).json();
  return (part) => [...new Set(findings.filter(({ file }) => file.includes(part)).map(({ rule }) => rule))].sort();
}

const MANIFESTS = {
  "": [
    {},
    { skills: "." },
    { agents: ["./agents/critic.md"] },
    { commands: { go: { source: "./commands/go.md" } } },
    { hooks: { hooks: {} }, mcpServers: {} },
    { name: "Upper_Case", unknown: 1 },
  ],
  "rejected-manifest": [
    { name: undefined },
    { name: "two words" },
    { version: 1 },
    { dependencies: { other: "1" } },
    { commands: "commands" },
    { commands: "." },
    { commands: ["commands/go.md"] },
    { commands: [{ source: "./commands/go.md" }] },
    { commands: { go: "./commands/go.md" } },
    { commands: { go: { source: "commands/go.md" } } },
    { skills: "agents" },
    { skills: [{ path: "./agents" }] },
    { skills: { go: "./agents" } },
    { agents: "./agents" },
    { agents: ["agents/critic.md"] },
    { hooks: "settings.json" },
    { mcpServers: "settings.json" },
    { outputStyles: "agents" },
  ],
  "invalid-manifest": [
    { author: "Acme" },
    { author: { email: "a@example.com" } },
    { description: ["About"] },
    { homepage: "" },
    { keywords: "a, b" },
    { license: { type: "MIT" } },
    { repository: { url: "https://example.com" } },
  ],
};
const PLUGINS = Object.entries(MANIFESTS)
  .flatMap(([rule, manifests]) => manifests.map((manifest) => ({ rule, manifest })))
  .map(({ rule, manifest }, index) => ({
    rule,
    folder: `kit${index}`,
    manifest: { name: `kit${index}`, ...manifest },
  }));

// Claude Code loads the plugins in its folder of skills with no install, and a marketplace has it validate them all.
const PLUGIN_FILES = Object.assign(
  {
    "~/.claude/skills/.claude-plugin/marketplace.json": {
      name: "acme",
      owner: { name: "Acme" },
      plugins: PLUGINS.map(({ folder }) => ({ name: folder, source: `./${folder}` })),
    },
  },
  ...PLUGINS.map(({ folder, manifest }) => ({
    [`~/.claude/skills/${folder}/.claude-plugin/plugin.json`]: manifest,
    [`~/.claude/skills/${folder}/commands/go.md`]: GO,
    [`~/.claude/skills/${folder}/agents/critic.md`]: markdown("name: critic\ndescription: About"),
    [`~/.claude/skills/${folder}/settings.json`]: { hooks: {}, mcpServers: {} },
  })),
);

itOn(
  ["claude"],
  "check reports the manifests that it does not load, or does not validate",
  PLUGIN_FILES,
  async (here) => {
    const top = here.at("~/.claude/skills");
    const rulesOf = check(here, top);
    const menu = await menuOf(here);
    const { stdout } = await here.attempt("claude", "plugin", "validate", top);
    const [errors] = stdout.split(/Found \d+ warning/);
    for (const [index, { rule, folder, manifest }] of PLUGINS.entries()) {
      const isLoaded = menu.includes(`${manifest.name ?? folder}:go`);
      const isValid = !errors.includes(`plugins[${index}]`);
      assert.deepEqual(
        { manifest, isLoaded, isValid, rules: rulesOf(`${folder}/.claude-plugin`).join() },
        { manifest, isLoaded: rule !== "rejected-manifest", isValid: !rule, rules: rule },
      );
    }
  },
);

// A listing takes the keys of a manifest, and there each fault stops the install.
const LISTINGS = [
  [{}],
  [{ source: "." }],
  [{ source: "kit" }, "rejected-manifest"],
  [{ commands: "commands" }, "rejected-manifest"],
  [{ agents: ["./commands"] }, "rejected-manifest"],
  [{ version: 1 }, "rejected-manifest"],
  ...MANIFESTS["invalid-manifest"].map((keys) => [keys, "rejected-manifest"]),
];

itOn(["claude"], "check reports the listings that it does not install", {}, async (here) => {
  const plugins = LISTINGS.map(([keys], index) => ({ name: `kit${index}`, source: "./kit", ...keys }));
  const lines = plugins.map((plugin) => JSON.stringify(plugin)).join(",\n");
  const marketplace = `{ "name": "acme", "owner": { "name": "Acme" }, "plugins": [\n${lines}] }`;
  here.write({ ".claude-plugin/marketplace.json": marketplace, "kit/commands/go.md": GO });
  const findings = here.slash("check", "--json").json();
  await here.attempt("claude", "plugin", "marketplace", "add", here.root);
  const actual = [];
  for (const [index, [keys]] of LISTINGS.entries()) {
    const { status } = await here.attempt("claude", "plugin", "install", `kit${index}@acme`);
    actual.push([keys, status === 0, findings.filter(({ line }) => line === index + 2).map(({ rule }) => rule).join()]);
  }
  assert.deepEqual(actual, LISTINGS.map(([keys, rule = ""]) => [keys, !rule, rule]));
});

/** Each row is a file that would give the command `name`, and the rule that it breaks if the agent does not offer it. */
function compareMenu(ids, sentence, rows, otherFiles = {}) {
  const files = Object.fromEntries(rows.map(([, path, text]) => [path, text]));
  itOn(ids, sentence, { ...files, ...otherFiles }, async (here) => {
    const rulesOf = check(here);
    if (here.name === "opencode") here.write(LAST_PLUGIN);
    const menu = await menuOf(here);
    assert.deepEqual(
      rows.map(([name, path]) => `${name}: ${menu.includes(name)} ${rulesOf(path)}`),
      rows.map(([name, , , rule = ""]) => `${name}: ${!rule} ${rule}`),
    );
  });
}

const skill = (name, header = "license: MIT") => markdown(`name: ${name}\ndescription: About\n${header}`);
const codexSkill = (name, header, rule) => [name, `.codex/skills/${name}/SKILL.md`, skill(name, header), rule];

compareMenu(["codex"], "check reports a linked file, and metadata that is no map", [
  codexSkill("map", "metadata: { tags: [a] }"),
  codexSkill("empty", "metadata:"),
  codexSkill("text", "metadata: made by hand", "host-rejects"),
  codexSkill("listed", "metadata: [a]", "host-rejects"),
  codexSkill("number", "metadata: 1", "host-rejects"),
  ["linked", ".codex/skills/linked/SKILL.md", link("../../../library/linked.md"), "unseen-skill"],
], { "library/linked.md": skill("linked") });

compareMenu(["claude"], "check reports the commands in a folder or format that it does not read", [
  ["fine", ".claude/commands/fine.md", GO],
  ["singular", ".claude/command/singular.md", GO, "unseen-command"],
  ["table", ".claude/commands/table.toml", 'prompt = "Go on."\n', "unseen-command"],
]);

compareMenu(["gemini"], "check reports the commands in a folder or format that it does not read", [
  ["fine", ".gemini/commands/fine.toml", 'prompt = "Go on."\n'],
  ["singular", ".gemini/command/singular.toml", 'prompt = "Go on."\n', "unseen-command"],
  ["prose", ".gemini/commands/prose.md", GO, "unseen-command"],
]);

const DEAD_SYNTAX = "A：!`echo a` (!`echo b`)\nC: `!echo c`\n{argument} ${CLAUDE_SKILL_ROOT}/d $CLAUDE_PLUGIN_ROOT/e";
const PLAIN_TEXT = {
  "~/.claude/skills/kit/.claude-plugin/plugin.json": { name: "kit" },
  "~/.claude/skills/kit/skills/dead/SKILL.md": markdown("description: About\nallowed-tools: Bash", DEAD_SYNTAX),
  ".claude/commands/numbered.md": markdown("argument-hint: <issue> [reason]", "Close $0: ($1)"),
  ".claude/commands/named.md": markdown(
    "argument-hint: <issue> [reason]\narguments: issue why",
    "Close $issue: ($why)",
  ),
};

itOn(["claude"], "check reports the syntax that reaches the model as it is written", PLAIN_TEXT, async (here) => {
  const rulesOf = check(here, ".", here.at("~/.claude/skills/kit"));
  assert.ok((await typeInto(here, "/kit:dead")).prompt.includes(DEAD_SYNTAX));
  assert.deepEqual(rulesOf("dead/"), ["dead-block", "misspelt-placeholder", "unfilled-variable"]);
  assert.equal((await typeInto(here, "/numbered 7")).prompt.trim(), "Close 7: ($1)");
  assert.deepEqual(rulesOf("numbered"), ["optional-position"]);
  assert.equal((await typeInto(here, "/named 7")).prompt.trim(), "Close 7: ()");
  assert.deepEqual(rulesOf("named"), []);
});

const AGENTS = [
  ['tools: { write: false }\ncolor: "#008080"\nmode: all\ntemperature: 0.5'],
  ["color: accent"],
  ["tools: Read, Grep", "rejected-agent"],
  ["tools: [read]", "rejected-agent"],
  ["tools: { write: deny }", "rejected-agent"],
  ["tools:", "rejected-agent"],
  ["color: teal", "rejected-agent"],
  ["color: #008080", "rejected-agent"],
  ["mode: agent", "rejected-agent"],
  ["temperature: low", "rejected-agent"],
];

itOn(["opencode1"], "check reports the agents that stop it", { ".opencode/commands/go.md": GO }, async (here) => {
  const actual = [];
  for (const [header] of AGENTS) {
    here.write({ ".opencode/agents/critic.md": markdown(header) });
    const { status, stderr } = await here.attempt("opencode", "debug", "config");
    actual.push([header, status !== 0 && stderr.includes("critic.md"), check(here)("critic.md").join()]);
  }
  assert.deepEqual(actual, AGENTS.map(([header, rule = ""]) => [header, rule !== "", rule]));
});
