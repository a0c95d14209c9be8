// Each test shows what a real agent does with a file, beside what `slash check` says of that same file.
import assert from "node:assert/strict";
import { LAST_PLUGIN, menuOf } from "./menus.ts";
import { inAcpSession, typeInto } from "./type_into.ts";
import { itOn, OPENCODES } from "./with_agent.ts";

const markdown = (header, body = "Go on.") => `---\n${header}\n---\n${body}\n`;
const skill = (name, header = "description: About") => markdown(`name: ${name}\n${header}`);
const toml = (prompt) => `prompt = ${JSON.stringify(prompt)}\n`;

/** Runs `slash check` once, and returns a function that gives the rules which a file breaks. */
function check(here, ...paths) {
  const findings = here.slash("check", "--json", ...paths).json();
  return (path) => [...new Set(findings.filter(({ file }) => file.endsWith(path)).map(({ rule }) => rule))].sort();
}

/** A file that the agent offers under `name`, or does not, with the rules that it breaks. */
const offered = (file, ...rules) => ({ ...file, isOffered: true, rules });
const absent = (file, ...rules) => ({ ...file, isOffered: false, rules });

const filesOf = (rows) => Object.fromEntries(rows.map(({ path, text }) => [path, text]));

/** One run of the agent shows which of all these files it offers. */
function compareMenu(ids, sentence, rows) {
  itOn(ids, sentence, filesOf(rows), async (here) => {
    const rulesOf = check(here);
    if (here.name === "opencode") here.write(LAST_PLUGIN);
    const menu = await menuOf(here);
    assert.deepEqual(
      rows.map(({ name, path }) => `${name}: ${menu.includes(name)} ${rulesOf(path)}`),
      rows.map(({ name, isOffered, rules }) => `${name}: ${isOffered} ${rules}`),
    );
  });
}

/** Each row is a file, the arguments that it is called with, what the model then gets, and the rules that it breaks. */
function comparePrompts(ids, sentence, rows) {
  itOn(ids, sentence, filesOf(rows.map(([file]) => file)), async (here) => {
    const rulesOf = check(here);
    const actual = [];
    for (const [{ name, path }, words] of rows) {
      const { prompt } = await typeInto(here, `/${name} ${words}`.trim());
      actual.push([name, prompt.trim(), ...rulesOf(path)]);
    }
    assert.deepEqual(actual, rows.map(([{ name }, _words, ...expected]) => [name, ...expected]));
  });
}

/** Makes skills in an agent's folder. `depth` counts the folders between `skills/` and the file. */
function skillsIn(folder) {
  return (name, { header, depth = 1, file = "SKILL.md", text = skill(name, header) } = {}) => (
    { name, text, path: `${folder}/skills/${"in/".repeat(depth - 1)}${name}/${file}` }
  );
}

const codexSkill = skillsIn(".codex");
const claudeSkill = skillsIn(".claude");
const geminiSkill = skillsIn(".gemini");
const claudeCommand = (name, text) => ({ name, text, path: `.claude/commands/${name}.md` });
const geminiCommand = (name, text) => ({ name, text, path: `.gemini/commands/${name}.toml` });
const openCodeCommand = (name, text) => ({ name, text, path: `.opencode/commands/${name}.md` });

compareMenu(["codex"], "check reports the skills that it drops or does not see", [
  offered(codexSkill("a".repeat(64))),
  absent(codexSkill("b".repeat(65)), "host-rejects"),
  absent(codexSkill("undescribed", { header: "license: MIT" }), "missing-field"),
  offered(codexSkill("wordy", { header: `description: ${"a".repeat(1025)}` }), "long-description"),
  absent(codexSkill("lower", { file: "skill.md" }), "unseen-skill"),
  offered(codexSkill("six", { depth: 6 })),
  absent(codexSkill("seven", { depth: 7 }), "unseen-skill"),
]);

const describedAs = (name, value) => codexSkill(name, { header: `description: ${value}` });

compareMenu(["codex"], "bad YAML is an error only where it drops the skill", [
  offered(describedAs("colon", "Use when: ready"), "invalid-yaml"),
  offered(describedAs("bracket", "[a] or [b]"), "invalid-yaml"),
  offered(describedAs("brace", "{a} or {b}"), "invalid-yaml"),
  offered(describedAs("at", "@a is one"), "invalid-yaml"),
  offered(describedAs("backtick", "`a` is one"), "invalid-yaml"),
  absent(describedAs("star", "*a* is one"), "host-rejects"),
  absent(describedAs("percent", "%a is one"), "host-rejects"),
  absent(describedAs("open-quote", '"About'), "host-rejects"),
  absent(describedAs("after-quote", '"About" it'), "host-rejects"),
  absent(describedAs("stray-line", "About\nand more"), "host-rejects"),
  absent(describedAs("known-twice", "About\ndescription: Again"), "host-rejects"),
  offered(describedAs("unknown-twice", "About\nowner: a\nowner: b"), "invalid-yaml"),
  offered(describedAs("twice-and-colon", "Use when: ready\nowner: a\nowner: b"), "invalid-yaml"),
  absent(describedAs("metadata-twice", "About\nmetadata:\n  a: b\nmetadata:\n  c: d"), "host-rejects"),
  offered(describedAs("unindented-list", "About\ntags: [a,\nb]"), "invalid-yaml"),
  offered(describedAs("unindented-key", '"About\nuser: more"'), "invalid-yaml"),
  offered(describedAs("unindented", '"About\nand more"'), "invalid-yaml"),
  offered(describedAs("unindented-single", "'About\nand more'"), "invalid-yaml"),
]);

compareMenu(["claude"], "check reports the skills that it does not see", [
  offered(claudeSkill("one")),
  absent(claudeSkill("two", { depth: 2 }), "unseen-skill"),
  absent(claudeSkill("lower", { file: "skill.md" }), "unseen-skill"),
]);

/** This key hides a command, so the menu has the command only if the header was lost. */
const HIDE = "user-invocable: false";
const hidden = (name, header) => claudeCommand(name, markdown(`${HIDE}\n${header}`));

compareMenu(["claude"], "check reports the headers and values that it loses, and not those that it repairs", [
  absent(hidden("valid", "description: About")),
  absent(hidden("colon", "description: Use when: ready")),
  absent(hidden("brackets", "argument-hint: [a] | [b]")),
  absent(hidden("backtick", "description: `a` is one")),
  absent(hidden("star", "description: *a* is one")),
  absent(hidden("comma", "description: , and more")),
  absent(hidden("quote-and-colon", 'description: "About": it')),
  absent(hidden("twice", "description: About\ndescription: Again")),
  offered(hidden("after-quote", 'description: "About" it'), "invalid-yaml"),
  offered(hidden("inner-quotes", 'description: "Say "go": now"'), "invalid-yaml"),
  offered(hidden("open-quote", 'description: "About'), "invalid-yaml"),
  offered(hidden("unindented", 'description: "About\nand more"'), "invalid-yaml"),
  offered(hidden("dash", "description: - About"), "invalid-yaml"),
  offered(hidden("last-colon", "description: About:"), "invalid-yaml"),
  offered(hidden("digit-in-key", "step2: Use when: ready"), "invalid-yaml"),
  offered(hidden("stray-line", "description: About\nand more"), "invalid-yaml"),
  offered(hidden("two-lines", "description: Use when: ready\n  or when: asked"), "invalid-yaml"),
  absent(claudeCommand("list", markdown("user-invocable: [false]"))),
  offered(claudeCommand("typo", markdown("user-invokable: false")), "misspelt-key"),
  offered(claudeCommand("unclosed", `---\n${HIDE}\nGo on.\n`), "misplaced-header"),
  offered(claudeCommand("unopened", `${HIDE}\n---\nGo on.\n`), "misplaced-header"),
  offered(claudeCommand("below", `<!-- Ours -->\n${markdown(HIDE)}`), "misplaced-header"),
  offered(claudeCommand("fenced", `\`\`\`yaml\n${markdown(HIDE)}\`\`\`\n`), "misplaced-header"),
]);

const CUT = claudeSkill("cut", { header: "description: Posts to the #lost room" });
const WHOLE = claudeSkill("whole", { header: 'description: "Posts to the #kept room"' });
const LISTS = claudeCommand("lists", markdown("model: [haiku]"));
const SCALAR = claudeCommand("scalar", markdown("model: haiku"));

itOn(["claude"], "it cuts a description at a #, and passes over a list of models", {
  ...filesOf([CUT, WHOLE, LISTS, SCALAR]),
}, async (here) => {
  const { body, model } = await typeInto(here, "/lists");
  assert.match(body, /- cut: Posts to the\\n/);
  assert.match(body, /- whole: Posts to the #kept room/);
  assert.doesNotMatch(model, /haiku/);
  assert.match((await typeInto(here, "/scalar")).model, /haiku/);
  const rules = [CUT, WHOLE, LISTS, SCALAR].map(({ path }) => path).map(check(here));
  assert.deepEqual(rules, [["cut-description"], [], ["ignored-value"], []]);
});

comparePrompts(["claude"], "check reports the text that it fills, and the placeholders that it leaves", [
  [claudeCommand("foreign", "Build {{args}}."), "a", "Build {{args}}.\n\nARGUMENTS: a", "foreign-syntax"],
  [claudeCommand("near", "Fix $ARGUMENT now."), "a", "Fix $ARGUMENT now.\n\nARGUMENTS: a", "misspelt-placeholder"],
  [claudeCommand("braced", "Fix ${ARGUMENTS}."), "a", "Fix ${ARGUMENTS}.\n\nARGUMENTS: a", "braced-arguments"],
  [claudeCommand("awk", "Use `awk '{s+=$1}'` on $0."), "a b", "Use `awk '{s+=b}'` on a.", "host-fills-text"],
  [claudeCommand("print", "$0: `awk -F: '{print $1, $2}'`"), "a b c", "a: `awk -F: '{print $1, $2}'`"],
  [claudeCommand("price", "$0 costs $5."), "a b c d e f", "a costs f.", "host-fills-text"],
  [
    claudeCommand("kept", "$ARGUMENTS: $1M, $4,050, $B$6, US$5"),
    "a b c d e f g",
    "a b c d e f g: $1M, $4,050, $B$6, US$5",
  ],
  [claudeCommand("gone", "Follow @docs/gone.md."), "", "Follow @docs/gone.md.", "missing-reference"],
  [claudeCommand("tags", "Go on.\u{e0068}\u{e0069}"), "", "Go on.\u{e0068}\u{e0069}", "hidden-text"],
  [claudeCommand("one", "Close $1."), "a b", "Close b.", "counts-from-one"],
  [claudeCommand("gap", "Compare $0 with $2."), "a b c", "Compare a with c.", "position-gap"],
  [claudeCommand("quoted", 'Says !`echo "$ARGUMENTS"`'), "it's a; b", "Says it's a; b"],
  [claudeCommand("script", "On $ARGUMENTS:\n```sh\necho ${1}\n```"), "a b", "On a b:\n```sh\necho ${1}\n```"],
  [claudeCommand("pasted", "Says !`echo $ARGUMENTS`"), "a; echo b", "Says a\nb", "pasted-argument"],
]);

const FORKS = [
  claudeCommand("unforked", markdown("context: [fork]\nagent: mine")),
  claudeCommand("forked", markdown("context: fork\nagent: [mine]")),
];

itOn(["claude"], "it passes over a list as the context, but reads a list of one agent", {
  ...filesOf(FORKS),
  ".claude/agents/mine.md": markdown("name: mine\ndescription: About", "You are my own agent."),
}, async (here) => {
  assert.doesNotMatch((await typeInto(here, "/unforked")).body, /You are my own agent/);
  assert.match((await typeInto(here, "/forked")).body, /You are my own agent/);
  assert.deepEqual(FORKS.map(({ path }) => path).map(check(here)), [["ignored-value"], []]);
});

const withBlocks = (name, tools, ...blocks) =>
  claudeCommand(name, markdown(`allowed-tools: ${tools}`, blocks.map((block) => `Run !\`${block}\``).join("\n")));

const COVERED = withBlocks(
  "covered",
  "Bash(git init:*), Bash(git tag *), Bash(git * --dry-run)",
  "git init -q",
  "git tag --list",
  "git clean --dry-run",
  "timeout 9 git init -q other",
  "git status --short",
  "ls | wc -l",
  "pwd && echo done",
);
const UNCOVERED = [
  withBlocks("other", "Bash(git add:*)", "git init -q"),
  withBlocks("second", "Bash(git init:*)", "git init -q && git gc -q"),
  withBlocks("version", "Bash(git add:*)", "git version"),
  withBlocks("exact", "Bash(git init)", "git init -q"),
  withBlocks("longer", "Bash(git init:*)", "git init-db -q"),
];

itOn(["claude"], "it refuses a block that allowed-tools does not cover, unless that only reads", {
  ...filesOf([COVERED, ...UNCOVERED]),
}, async (here) => {
  const rulesOf = check(here);
  assert.match((await here.sentBy("claude", "-p", "/covered", "--permission-mode", "default")).prompt, /\ndone/);
  assert.deepEqual(rulesOf(COVERED.path), []);
  for (const { name, path } of UNCOVERED) {
    const flags = ["--permission-mode", "default", "--output-format", "stream-json", "--verbose"];
    const { stdout } = await here.attempt("claude", "-p", `/${name}`, ...flags);
    assert.match(stdout, /permission check failed/i);
    assert.equal(here.received.length, 1, name);
    assert.deepEqual(rulesOf(path), ["unallowed-block"]);
  }
});

const manifestOf = (name) => `market/${name}/.claude-plugin/plugin.json`;
const MANIFESTS = {
  sound: '{ "name": "sound", "commands": "./tasks" }',
  outside: '{ "name": "outside", "commands": "../sound/tasks" }',
  commented: '{\n  // Ours\n  "name": "commented"\n}',
};

itOn(["claude"], "it refuses a plugin whose manifest has a comment, or a path out of its folder", {
  "market/.claude-plugin/marketplace.json": {
    name: "acme",
    owner: { name: "Acme" },
    plugins: Object.keys(MANIFESTS).map((name) => ({ name, source: `./${name}` })),
  },
  "market/sound/tasks/go.md": "Go on.\n",
  ...Object.fromEntries(Object.entries(MANIFESTS).map(([name, text]) => [manifestOf(name), text])),
}, async (here) => {
  const rulesOf = check(here, "market");
  assert.equal((await here.attempt("claude", "plugin", "marketplace", "add", "./market")).status, 0);
  const actual = {};
  for (const name of Object.keys(MANIFESTS)) {
    const { status } = await here.attempt("claude", "plugin", "install", `${name}@acme`);
    actual[name] = [status, ...rulesOf(manifestOf(name))];
  }
  assert.deepEqual(actual, { sound: [0], outside: [1, "manifest-path"], commented: [1, "unreadable"] });
});

compareMenu(["gemini"], "check reports the commands and skills that it drops or does not see", [
  offered(geminiCommand("plain", toml("Go on."))),
  absent(geminiCommand("bom", `\ufeff${toml("Go on.")}`), "host-rejects"),
  absent(geminiCommand("promptless", 'description = "About"\n'), "missing-field"),
  absent(geminiCommand("broken", 'prompt = "Go on.\n'), "unreadable"),
  offered(geminiSkill("one")),
  absent(geminiSkill("two", { depth: 2 }), "unseen-skill"),
  absent(geminiSkill("lower", { file: "skill.md" }), "unseen-skill"),
  absent(geminiSkill("undescribed", { header: "license: MIT" }), "missing-field"),
  absent(geminiSkill("nameless", { text: markdown("description: About") }), "missing-field"),
  absent(geminiSkill("late", { text: `\n${skill("late")}` }), "misplaced-header"),
]);

comparePrompts(["gemini"], "check reports the syntax that it leaves as text", [
  [
    geminiCommand("foreign", toml("Build $ARGUMENTS as {{ args }} says, after !`echo a`.")),
    "a",
    "Build $ARGUMENTS as {{ args }} says, after !`echo a`.\n\n/foreign a",
    "foreign-syntax",
    "misspelt-placeholder",
  ],
]);

const EVALUATED = geminiCommand("evaluated", toml("Says !{echo echo {{args}} | sh}"));

itOn(["gemini"], "its quotes do not keep an argument from running in a pipe", filesOf([EVALUATED]), async (here) => {
  assert.match((await typeInto(here, "/evaluated a; echo b")).prompt, /^Says a\nb/);
  assert.deepEqual(check(here)(EVALUATED.path), ["evaluated-argument"]);
});

const QUOTED = geminiCommand("quoted", toml('Says !{echo "<{{args}}>"}'));

itOn(["gemini"], "its own quotes become part of an argument that stands in quotes", filesOf([QUOTED]), async (here) => {
  assert.match((await typeInto(here, "/quoted a b")).prompt, /^Says <'a b'>/);
  assert.deepEqual(check(here)(QUOTED.path), ["quoted-argument"]);
});

compareMenu(["opencode2"], "bad YAML is an error only where it drops the command", [
  offered(openCodeCommand("valid", markdown("description: About"))),
  offered(openCodeCommand("colon", markdown("description: Use when: ready"))),
  absent(openCodeCommand("brackets", markdown("argument-hint: [file] [focus]")), "host-rejects"),
  absent(openCodeCommand("open-quote", markdown('description: "About')), "host-rejects"),
]);

const MENDED = openCodeCommand("mended", markdown("description: Use when: ready"));
const UNMENDED = openCodeCommand("unmended", markdown("argument-hint: [file] [focus]"));

itOn(["opencode1"], "it sends a header that it cannot mend as text", filesOf([MENDED, UNMENDED]), async (here) => {
  const promptOf = async ({ name }) => (await here.sentBy("opencode", "run", "--command", name)).prompt;
  assert.equal(await promptOf(MENDED), "Go on.");
  assert.equal(await promptOf(UNMENDED), UNMENDED.text.trim());
  assert.deepEqual([MENDED.path, UNMENDED.path].map(check(here)), [[], ["host-rejects"]]);
});

comparePrompts(OPENCODES, "check reports the text that it fills or runs", [
  [openCodeCommand("price", "$1 costs $5.00"), "tea", "tea costs .00", "host-fills-text"],
  [openCodeCommand("prose", "Say `ready!`echo no`."), "", "Say `readyno\n.", "host-runs-text"],
  [openCodeCommand("quoted", 'Says !`echo "$ARGUMENTS"`'), "a; b", "Says a; b"],
  [openCodeCommand("pasted", "Says !`echo $ARGUMENTS`"), "a; echo b", "Says a\nb", "pasted-argument"],
]);

const ROUTED = openCodeCommand("routed", markdown("agent: plan\nmodel: acme/large"));
const MISROUTED = [
  openCodeCommand("agent", markdown("agent: paln")),
  openCodeCommand("model", markdown("model: large")),
];

itOn(["opencode1"], "it runs no command with an unknown agent or a bare model", {
  ...filesOf([ROUTED, ...MISROUTED]),
}, async (here) => {
  await inAcpSession(here, "routed", async (send) => {
    for (const { name } of MISROUTED) await assert.rejects(send(`/${name}`));
    await send("/routed");
  });
  assert.deepEqual(here.received.map(({ model }) => model), ["large"]);
  const rules = [ROUTED, ...MISROUTED].map(({ path }) => path).map(check(here));
  assert.deepEqual(rules, [[], ["unknown-agent"], ["malformed-model"]]);
});
