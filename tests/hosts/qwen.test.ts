import assert from "node:assert/strict";
import { skill } from "../support/installed.ts";
import { inAcpSession, typeInto } from "./type_into.ts";
import { itOn } from "./with_agent.ts";

/** Every name of the tests' own has `my` in it, which sets it apart from the built-in ones. */
const isMine = (name) => /\bmy-/.test(name);

/** Runs one of Qwen Code's own commands, which must succeed. */
async function manage(here, ...args) {
  const { status, stdout, stderr } = await here.attempt("qwen", ...args);
  assert.equal(status, 0, stdout + stderr);
}

async function assertMenus(here, expected) {
  const agent = await inAcpSession(here, "my-go", (_send, offered) => [...offered].filter(isMine).sort());
  const slash = here.slash("list", "--json").json().filter(({ seenBy }) => seenBy.includes("qwen"));
  assert.deepEqual({ agent, slash: slash.map(({ name }) => name).sort() }, { agent: expected, slash: expected });
}

itOn(["qwen"], "its menu is slash's list, with an extension that is installed and then disabled", {
  ".qwen/commands/my-go.md": "Go",
  ".qwen/commands/git/my-a:b.toml": 'prompt = "Go"',
  ".qwen/commands/my-off.md": "Go",
  ".qwen/commands/my-loose.md": "---\ndescription: Fix: the bug\nargument-hint: [file] [focus]\n---\nGo",
  ".qwen/settings.json": { slashCommands: { disabled: ["MY-OFF"] }, skills: { disabled: ["my-asleep"] } },
  ".qwen/skills/folder/SKILL.md": skill("my-skill"),
  ".qwen/skills/my-asleep/SKILL.md": skill("my-asleep"),
  ".qwen/skills/my-hidden/SKILL.md": skill("my-hidden", "Go", "user-invocable: false\n"),
  ".qwen/skills/group/my-deep/SKILL.md": skill("my-deep"),
  ".agents/skills/my-shared/SKILL.md": skill("my-shared"),
  ".claude/skills/my-foreign/SKILL.md": skill("my-foreign"),
  "~/.qwen/commands/my-own.md": "Go",
  "~/kit/qwen-extension.json": { name: "kit", version: "1.0.0" },
  "~/kit/commands/my-go.md": "The kit's",
  "~/kit/commands/my-extra.md": "Extra {{args}}",
  "~/kit/skills/my-tidy/SKILL.md": skill("my-tidy"),
}, async (here) => {
  const handPlaced = ["git:my-a_b", "my-go", "my-loose", "my-own", "my-shared", "my-skill"];
  await manage(here, "extensions", "install", here.at("~/kit"), "--consent");
  await assertMenus(here, [...handPlaced, "kit.my-go", "kit:my-tidy", "my-extra"].sort());
  here.slash("kit.my-go").prints("The kit's");
  await manage(here, "extensions", "disable", "kit", "--scope", "workspace");
  await assertMenus(here, handPlaced);
});

itOn(["qwen"], "it drops just the files that check says, and offers them once they are fixed", {
  ".qwen/commands/my-go.md": "---\ndescription: Fix: the bug\nargument-hint: [file] [focus]\n---\nGo",
  ".qwen/commands/my-list.md": "---\nargument-hint: [file]\n---\nGo {{args}}",
  ".qwen/commands/my-both.md": "---\ndescription: Fix: the bug\nargument-hint: [file]\n---\nGo {{args}}",
  ".qwen/commands/my-number.md": "---\ndescription: 12\n---\nGo",
}, async (here) => {
  const menu = () => inAcpSession(here, "my-go", (_send, offered) => [...offered].filter(isMine).sort());
  const all = ["my-both", "my-go", "my-list", "my-number"];
  const findings = here.slash("check", "--json").stdout;
  const rejected = JSON.parse(findings).filter(({ rule }) => rule === "host-rejects");
  assert.deepEqual(await menu(), all.filter((name) => !JSON.stringify(rejected).includes(name)));
  here.slash("check", "--fix");
  assert.deepEqual(await menu(), all);
});

itOn(["qwen"], "its commands give the same text in slash, but for the listed departures", {
  ".qwen/commands/all.md":
    "---\nmodel: large\n---\n\n[{{args}}] not $1, !`x` or @note.txt; @{note.txt} !{printf '<%s>' {{args}}}\n",
  ".qwen/commands/all.toml": 'prompt = "The weaker format"',
  "~/.qwen/commands/all.md": "The user's",
  ".qwen/commands/log/add.toml": 'prompt = "Add @{docs}"',
  ".qwen/commands/again.md": "@{again.txt} {{args}}",
  ".qwenignore": "docs/hidden.txt\n",
  "docs/a.txt": "A\n",
  "docs/hidden.txt": "Hidden",
  "note.txt": "A note",
  "again.txt": "{{args}}",
}, async (here) => {
  const both = async (line) => [here.slash("--json", line).json().prompt, (await typeInto(here, line)).prompt.trim()];
  const all = '[a  "b"] not $1, !`x` or @note.txt; A note <a  "b">';
  assert.deepEqual(await both('/all a  "b"'), [all, all]);
  const [inSlash, inAgent] = await both("/log:add 2.1");
  assert.match(inSlash, /^Add --- Start[^]*a.txt ---\nA\n[^]*\n\n\/log:add 2.1$/);
  assert.equal(inSlash, inAgent);
  assert.deepEqual(await both("/again x"), ["{{args}} x", "x x"]);
});

itOn(["qwen"], "it runs what convert wrote", {
  "/greet": "---\nargument-hint: '[name]'\n---\nKeep \\$1; says !`printf '<%s>' \"$ARGUMENTS\"`",
  ".claude/skills/tidy/SKILL.md": skill("tidy", "Sort the imports.", "disable-model-invocation: true\n"),
  "/move": "From $1 to $2",
}, async (here) => {
  here.slash("convert", "--into", "qwen", "--live").prints(/^write/);
  const { prompt, body } = await typeInto(here, "/greet a b");
  assert.deepEqual([prompt.trim(), body.includes("About tidy")], ["Keep $1; says <a b>", false]);
  assert.match((await typeInto(here, "/tidy")).prompt, /Sort the imports/);
  here.callTool("run_shell_command", ({ prompt }) => (
    { command: prompt.match(/slash run .* WORDS'/)[0].replace("WORDS", "here there") }
  ));
  await here.attempt("qwen", "--yolo", "-p", "/move here there");
  assert.match(here.received.at(-1).conversation, /From here to there/);
});

itOn(["qwen"], "--to uses the model, does not save it, and lets the agent read a skill's folder", {
  "~/.claude/skills/tidy/SKILL.md": skill("tidy"),
  "~/.claude/skills/tidy/rules.txt": "Sorted by length",
}, async (here) => {
  here.callTool("read_file", { file_path: here.at("~/.claude/skills/tidy/rules.txt") });
  const { status, stderr } = await here.attempt("slash", "--to", "qwen", "--model", "large", "tidy");
  const { model, conversation } = here.received.at(-1);
  assert.deepEqual([status, model, conversation.includes("Sorted by length")], [0, "large", true], stderr);
  assert.equal(JSON.parse(here.read("~/.qwen/settings.json")).model.name, "base");
});
