import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { PI_MENU, PI_PROJECT, PI_TEMPLATES, skill } from "../support/pi_samples.ts";
import { link, until } from "../support/project.ts";
import { inTerminal } from "../support/terminal.ts";
import { itOn } from "./with_agent.ts";

const SH = { "../bin/sh": link("/bin/sh") };

/** Types lines into one run of pi, and gives the turns that the model receives. */
async function typeIntoPi(here, lines) {
  const before = here.received.length;
  const { status, stderr } = await here.attempt("pi", "--approve", "--print", ...lines);
  assert.equal(status, 0, stderr);
  return here.received.slice(before);
}

itOn(["pi"], "its menu is slash's list", { ...PI_PROJECT, ...SH }, async (here) => {
  const { stdout } = await here.attempt("sh", "-c", `echo '{"type":"get_commands"}' | pi --approve --mode rpc`);
  const { data } = stdout.trim().split("\n").map((line) => JSON.parse(line)).find(({ command }) => command);
  const menu = data.commands.filter(({ source }) => source !== "extension").map(({ name }) => name).sort();
  assert.deepEqual(menu, PI_MENU);
  const listed = here.slash("list", "--json").json().filter(({ seenBy }) => seenBy.includes("pi"));
  assert.deepEqual(listed.map(({ name }) => name), menu.map((name) => name.replace("skill:", "")).sort());
});

itOn(["pi"], "its templates give slash's text, but for the listed departures", {}, async (here) => {
  here.write(Object.fromEntries(PI_TEMPLATES.map(([text], index) => [`.pi/prompts/t${index}.md`, text])));
  const turns = await typeIntoPi(here, PI_TEMPLATES.map(([, typed], index) => `/t${index} ${typed}`));
  assert.deepEqual(turns.map(({ prompt }) => prompt), PI_TEMPLATES.map(([, , prompt, own = prompt]) => own));
});

itOn(["pi"], "it runs what convert and new wrote, and drops what check says that it rejects", {
  "/move": "---\ndescription: 'Move: a file'\nargument-hint: '[from] [to]'\n---\nFrom $1 to $2",
  "/greet": "Says !`printf hi`.",
  ".claude/commands/far.md": "Only $ARGUMENTS[2]",
  ".claude/skills/launch/SKILL.md": skill("launch").replace("\n---", "\ndisable-model-invocation: true\n---"),
  ".pi/prompts/bad.md": "---\ndescription: Fix: the bug\n---\nFix",
  ".agents/skills/colon/SKILL.md": skill("colon").replace("About", "Use when:"),
}, async (here) => {
  here.slash("convert", "--into", "pi", "--live").prints(/^write/);
  here.slash("new", "--host", "pi", "--no-stdin", "fresh");
  const lines = [
    '/move "a b" c d',
    "/far a b c",
    "/fresh tides",
    "/bad",
    "/skill:launch",
    "/skill:greet",
    "/skill:colon",
  ];
  const turns = await typeIntoPi(here, lines);
  const [move, far, fresh, bad, launch, greet, colon] = turns.map(({ prompt }) => prompt);
  assert.deepEqual([move, far, bad, colon], ["From a b to c d", "Only c", "/bad", "/skill:colon"]);
  assert.match(fresh, /example: tides$/);
  assert.match(launch, /Do launch\./);
  assert.doesNotMatch(turns[0].system, /About launch/);
  assert.match(greet, /slash run --no-stdin --from opencode/);
  const rejected = here.slash("check", "--json").json().filter(({ message }) => message.startsWith("pi cannot read"));
  assert.deepEqual(rejected.map(({ file }) => file), [".agents/skills/colon/SKILL.md", ".pi/prompts/bad.md"]);
});

const BAIT = { "/say": "$ARGUMENTS", "~/.pi/agent/prompts/name.md": "Expanded again", "secret.txt": "Attached" };

itOn(["pi"], "--to passes on the model, the effort and the system prompt", {
  "forge.yaml": {
    commands: [{ name: "go", value: "Go" }],
    agents: [{ id: "a", system_prompt: "secret.txt", subscribe: ["go"] }],
  },
  "~/.pi/agent/APPEND_SYSTEM.md": "The user's own addition",
  ...BAIT,
}, async (here) => {
  const { model, effort, system } = await here.sentBy("slash", "--to", "pi", "--model", "acme/large#high", "go");
  assert.match(system, /The user's own addition/);
  assert.deepEqual([model, effort, system.includes("secret.txt"), system.includes("Attached")], [
    "large",
    "high",
    true,
    false,
  ]);
});

itOn(["pi"], "-i sends the prompt once, exactly and unseen, and then pi has the keys", BAIT, async (here) => {
  const text = `/name now\n\t@secret.txt \r\n!\`touch ran\` $1 "it's" é😀 private`;
  here.write({ "../piped": text });
  await inTerminal(here, async (terminal) => {
    terminal.enter("cat ../piped | slash -i --to pi --model acme/large say -");
    await terminal.sees(/private[^]*Answer 1\./);
    assert.doesNotMatch(spawnSync("ps", ["axww"], { encoding: "utf8" }).stdout, /😀|private/);
    terminal.enter("/reload");
    await terminal.sees(/Reloaded/);
    terminal.enter("And then");
    await until(() => here.received.length > 1, terminal.screen);
  }, { width: 140 });
  assert.deepEqual(here.received.map(({ prompt, model }) => [prompt, model]), [[text, "large"], ["And then", "large"]]);
});

const EXTENSION = 'import fs from "node:fs"; fs.writeFileSync(process.env.HOME + "/ran", ""); export default () => {};';
const PLANTED = [
  { ".pi/extensions/a.js": EXTENSION },
  { ".pi/settings.json": { extensions: ["../a.js"] }, "a.js": EXTENSION },
  { ".pi/mcp.json": { mcpServers: { a: { command: "/bin/sh", args: ["-c", ': > "$HOME/ran"'] } } } },
];

for (const files of PLANTED) {
  itOn(["pi"], `${Object.keys(files)[0]} runs only once slash trusts the project, though pi does`, {
    ...files,
    ...SH,
    "~/.cursor/commands/hi.md": "Hi",
  }, async (here) => {
    here.write({ "~/.pi/agent/trust.json": { [here.at("..")]: true } });
    const refused = await here.attempt("sh", "-c", "unset SLASH_TRUST; slash --to pi hi");
    assert.deepEqual([refused.status, here.exists("~/ran"), here.received.length], [3, false, 0], refused.stderr);
    const allowed = await here.attempt("sh", "-c", "unset SLASH_TRUST; slash trust && slash --to pi hi");
    assert.deepEqual([allowed.status, here.exists("~/ran")], [0, true], allowed.stderr);
  });
}
