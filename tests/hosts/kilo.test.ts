// Kilo is slow to start, so each test does all that it can in one run.
import assert from "node:assert/strict";
import { link, until } from "../support/project.ts";
import { withAcp } from "./type_into.ts";
import { itOn } from "./with_agent.ts";

const skill = (name, body = "Go") => `---\nname: ${name}\ndescription: About\n---\n${body}`;
const json = (name, more = {}) => ({ command: { [name]: { template: `${name}: $1` } }, ...more });

const BUILT_IN = ["compact", "goal", "init", "kilo-config", "resume-claude", "resume-codex", "review"];

const FILES = {
  ".kilo/commands/all.md": "---\ndescription: Fix: all\nmodel: acme/large\n---\nAll: $ARGUMENTS",
  ".kilo/command/git/move.md": "From $1 to $2.",
  ".kilo/commands/file.md": "---\nname: renamed\n---\nReview",
  ".kilo/commands/price.md": "$1 costs $5.00",
  ".kilo/commands/both.md": "The project's",
  ".kilocode/commands/all.md": "Hidden by .kilo",
  ".kilocode/commands/block.md": "Says !`printf 'hi %s' $1`.",
  ".kilocode/workflows/ship.md": "# Release\n\nShip $1.\n",
  ".kilo/workflows/all.md": "Hidden by the command",
  ".kilo/workflows/headed.md": "---\ndescription: About\n---\nGo",
  ".kilo/kilo.json": json("inner"),
  "kilo.jsonc": json("outer", { skills: { paths: ["more"] } }),
  "opencode.json": json("shared"),
  "more/listed/SKILL.md": skill("listed"),
  ".kilo/skills/group/folder/SKILL.md": skill("sweep", "Sweep $1, then $2."),
  ".kilocode/skills/older/SKILL.md": skill("older"),
  ".agents/skills/common/SKILL.md": skill("common"),
  "~/.claude/skills/borrowed/SKILL.md": skill("borrowed"),
  "~/.kilo/commands/both.md": "The user's",
  "~/.kilocode/workflows/daily.md": "Daily",
  "~/.config/kilo/commands/usual.md": "Usual",
  ".opencode/commands/unseen.md": "Not Kilo's",
  ".opencode/skills/unseen-skill/SKILL.md": skill("unseen-skill"),
  ".claude/commands/named.md": "---\ndescription: Move: a file\narguments: [from, to]\n---\n$to from $from",
  ".gemini/commands/greet.toml": `prompt = "Says !{printf '<%s>' {{args}}}."`,
  ".github/prompts/alive.prompt.md": "Greet ${input:who}",
  ".cursor/skills/copied/SKILL.md": skill("copied", "Copied for $ARGUMENTS."),
};

/** Each row is a line, slash's prompt, and where Kilo departs from that, Kilo's. */
const ROWS = [
  ['/all a "b c" d', 'All: a "b c" d'],
  ['/git/move "a b" c d', "From a b to c d."],
  ["/renamed the diff", "Review\n\nthe diff"],
  ["/block Ada", "Says hi Ada."],
  ["/ship 3", "# Release\n\nShip 3."],
  ["/inner a", "inner: a"],
  ["/shared a", "shared: a"],
  ["/named a b", "b from a"],
  ["/greet a b", "Says <a b>."],
  ["/price tea", "tea costs $5.00", "tea costs .00"],
  ["/both", "The project's", "The user's"],
  ["/headed", "Go", "---\ndescription: About\n---\nGo"],
];

itOn(["kilo"], "its menu and its prompts are slash's, for copies too", FILES, async (here) => {
  here.slash("convert", "--into", "kilo", "named", "greet", "copied").prints(/^write +\.kilo\//);
  here.slash("convert", "--into", "kilo", "--live", "alive").prints(/^write +\.kilo\//);
  here.slash("new", "--host", "kilo", "--no-stdin", "fresh");
  const rows = here.slash("list", "--all", "--json").json();
  const listed = new Set(rows.filter(({ seenBy }) => seenBy?.includes("kilo")).map(({ name }) => name));

  await withAcp(here, async (newSession) => {
    const { send, offered } = await newSession();
    await until(() => offered.has("fresh"));
    assert.deepEqual([...offered].filter((name) => !BUILT_IN.includes(name)).sort(), [...listed].sort());
    const both = async (line) => {
      await send(line);
      return [here.slash("--json", line).json().prompt, here.received.at(-1).prompt.trim()];
    };
    for (const [line, prompt, kilos = prompt] of ROWS) assert.deepEqual(await both(line), [prompt, kilos]);
    assert.equal(here.received[0].model, "large");
    for (const prompt of await both("/sweep yard the hall")) assert.match(prompt, /Sweep yard, then the hall\./);
    for (const prompt of await both("/copied you")) assert.match(prompt, /Copied for you\./);
    const [, live] = await both("/alive who=Ada");
    assert.match(live, /slash run .*--original \.\/\.github\/prompts\/alive\.prompt\.md[^]*who=Ada/);
  });
});

const ROUTED = {
  "../bin/sh": link("/bin/sh"),
  ".kilo/commands/go.md": "---\nagent: poet\nmodel: acme/large#high\n---\n$ARGUMENTS",
  ".kilo/agents/poet.md": "---\nmode: subagent\n---\nSpeak in verse.",
  ".kilo/commands/name.md": "Expanded again",
  ".kilo/commands/say.md": "---\nmodel: acme/large\n---\n$ARGUMENTS",
};
const routing = ({ prompt, model, effort, system }) => [prompt, model, effort, system.includes("Speak in verse.")];

itOn(["kilo"], "--to uses a subagent, a model and a variant", ROUTED, async (here) => {
  const sent = await here.sentBy("slash", "--to", "kilo", "go", "/name now");
  assert.deepEqual(routing(sent), ["/name now", "large", "high", true]);
});

itOn(["kilo"], "in a chat a prompt is no command, and its model is for one turn", ROUTED, async (here) => {
  const { stderr } = await here.attempt("sh", "-c", "printf '/say /name now\\nnext\\n' | slash chat --to kilo");
  const turns = here.received.map(({ prompt, model }) => [prompt, model]);
  assert.deepEqual(turns, [["\u2060/name now", "large"], ["next", "base"]], stderr);
});
