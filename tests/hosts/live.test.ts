import assert from "node:assert/strict";
import { itOn, OPENCODES } from "./with_agent.ts";

const WORDS = `main it's "a b" $HOME \`id\` $(id) C:\\dir\nline two`;
const LINES = Array.from({ length: 4000 }, (_, index) => `Rule ${index} is to be kept.`);

// Each has what no other host can be given, and shares its name with a command of the user's.
const REVIEW = {
  ".claude/skills/review/SKILL.md":
    "---\ndescription: Reviews\nargument-hint: <base>\n---\nAgainst $0: !`echo the-$((6 * 7))` <$ARGUMENTS>",
  "~/.claude/skills/review/SKILL.md": "---\ndescription: Mine\n---\nThe wrong one",
};
const rules = (block) => ({
  ".gemini/commands/rules.toml": `prompt = """For {{args}} ${block}\n${LINES.join("\n")}"""`,
});
const LONG_SKILL = {
  "kit/.claude-plugin/plugin.json": { name: "kit" },
  "kit/skills/rules/SKILL.md": `---\ndescription: Rules\n---\n\${CLAUDE_PLUGIN_ROOT} !\`echo once >> runs\`\n${
    LINES.join("\n")
  }`,
};

const MAY_WRITE = ["--sandbox", "workspace-write"];

const SHELLS = {
  codex: (cmd) => ["exec_command", { cmd, login: false, yield_time_ms: 30_000 }],
  gemini: (command) => ["run_shell_command", { command }],
  claude: (command) => ["Bash", { command }],
  opencode1: (command) => ["bash", { command, description: "Runs slash" }],
  opencode2: (command) => ["shell", { command, description: "Runs slash" }],
};

/** Every string in a request, which has the skill and the results of tools in each API's own place. */
function textOf({ body }) {
  const strings = [];
  JSON.parse(body, (_, value) => (typeof value === "string" && strings.push(value), value));
  return strings.join("\n");
}

/** Has the model run the line that `lineFor` makes of all that the model has received. */
function runInShell(here, lineFor) {
  const shell = SHELLS[here.id];
  here.callTool(shell("")[0], (turn) => shell(lineFor(textOf(turn)))[1]);
}

/** The line in the skill's text, with the user's words quoted as that text says. */
function lineIn(text, words) {
  const [line] = text.match(/slash run .* WORDS'/);
  const [, apostrophe] = text.match(/apostrophe in it as `(.*?)`/);
  return line.replace("WORDS", () => words.replaceAll("'", () => apostrophe));
}

/** Has the agent load a skill, lets `queueCalls` say what the model does then, and gives all that the model received. */
async function useSkill(here, name, queueCalls, ...flags) {
  if (here.id === "gemini") here.callTool("activate_skill", { name });
  if (here.id === "opencode2") here.callTool("skill", { id: name });
  queueCalls();
  const args = {
    codex: ["exec", ...flags, `$${name}`],
    gemini: ["--yolo", "-p", name],
    claude: ["-p", `/${name}`, "--allowedTools", "Bash"],
    opencode1: ["run", "--command", name],
    opencode2: ["run", "--standalone", name],
  };
  const { status, stderr } = await here.attempt(here.name, ...args[here.id]);
  assert.equal(status, 0, stderr);
  return textOf(here.received.at(-1));
}

function assertHasEveryLine(text) {
  assert.deepEqual(LINES.filter((line) => !text.includes(line)).slice(0, 3), []);
}

itOn(["codex", "gemini"], "a live copy leads to the expanded prompt, with the words as typed", REVIEW, async (here) => {
  here.slash("convert", "--into", here.name, "--live").prints(/^write .*skills\/review\/SKILL.md/);
  const received = await useSkill(here, "review", () => runInShell(here, (text) => lineIn(text, WORDS)), ...MAY_WRITE);
  assert.ok(received.includes(`Against main: the-42 <${WORDS}>`), received.slice(-2000));
});

itOn(["claude", ...OPENCODES], "a live copy's call arrives as written", {
  "forge.yaml": "commands:\n  - name: plan\n    description: Plans\n    value: the default\n",
}, async (here) => {
  here.slash("convert", "--into", here.name, "--live").prints(/^write .*skills\/plan\/SKILL.md/);
  const received = await useSkill(here, "plan", () => runInShell(here, (text) => lineIn(text, "")));
  assert.ok(/^the default$/m.test(received), received.match(/WORDS[^]{0,2500}/)?.[0]);
});

/** Codex keeps nothing of what it cuts. Gemini CLI keeps it in a file, and may not read the temporary folder. */
const READ_PART = {
  codex: (here, first, last) =>
    runInShell(here, (text) => `sed -n ${first},${last}p ${text.match(/bytes at a time, from (\S+)/)[1]}`),
  gemini: (here, first, last) =>
    here.callTool("read_file", (turn) => (
      { file_path: textOf(turn).match(/For full output see: (\S+)/)[1], start_line: first, end_line: last }
    )),
};

itOn(["codex", "gemini"], "a long prompt arrives whole, and its block runs once", LONG_SKILL, async (here) => {
  here.slash("convert", "--into", here.name, "--live", "./kit").prints(/^write/);
  const received = await useSkill(here, "rules", () => {
    runInShell(here, (text) => lineIn(text, ""));
    for (let first = 1; first < LINES.length; first += 300) READ_PART[here.id](here, first, first + 299);
  }, ...MAY_WRITE);
  const afterCall = here.received.map(textOf).find((text) => text.includes(LINES[0]));
  assert.ok(!afterCall.includes(LINES[2000]), "the agent cuts so long an output");
  assertHasEveryLine(received);
  assert.equal(here.read("runs"), "once\n");
});

itOn(["codex"], "in the read-only sandbox, a long prompt with no block arrives in parts", rules(""), async (here) => {
  here.slash("convert", "--into", "codex", "--live").prints(/^write/);
  const received = await useSkill(
    here,
    "rules",
    () => {
      runInShell(here, (text) => lineIn(text, "x"));
      // The parts overlap, so that each line is whole in one of them.
      for (let byte = 1; byte < LINES.join("\n").length; byte += 7900) {
        runInShell(here, (text) => `${lineIn(text, "x")} ${text.match(/\| tail .* \d+/)[0].replace("N", byte)}`);
      }
    },
    "--sandbox",
    "read-only",
  );
  assertHasEveryLine(received);
});

itOn(
  ["codex"],
  "in the read-only sandbox, a command with a block runs",
  rules("!{echo ran-$((6 * 7))}"),
  async (here) => {
    here.slash("convert", "--into", "codex", "--live").prints(/^write/);
    const queue = () => runInShell(here, (text) => lineIn(text, "x"));
    assert.match(
      await useSkill(here, "rules", queue, "--sandbox", "read-only"),
      /ran-42/,
    );
  },
);

itOn(["codex"], "the model is not offered a command whose blocks run", {
  "/deploy": "---\ndescription: Deploys\n---\n!`echo gone`",
  "/explain": "---\ndescription: Explains\n---\nExplain $1",
}, async (here) => {
  here.slash("convert", "--into", "codex", "--live").prints(/^write/);
  const { body } = await here.sentBy("codex", "exec", "Hello");
  assert.match(body, /explain\/SKILL.md/);
  assert.doesNotMatch(body, /deploy\/SKILL.md/);
});

/**
 * The most bytes of a tool's output that each agent passes on whole. Codex allows 10,000 tokens for a model that it
 * knows, and OpenCode also cuts after 2,000 lines. All but Codex keep the rest in a file.
 */
const LIMITS = { codex: 10_000, gemini: 40_000, claude: 30_000, opencode1: 51_200, opencode2: 51_200 };

itOn(Object.keys(LIMITS), "a tool's output is cut at the agent's limit", {}, async (here) => {
  const lengths = [LIMITS[here.id] - 500, LIMITS[here.id] + 500];
  for (const [index, length] of lengths.entries()) {
    runInShell(here, () => `head -c ${length} /dev/zero | tr -c ${index} ${index}`);
  }
  const args = {
    codex: ["exec"],
    gemini: ["--yolo", "-p"],
    claude: ["--allowedTools", "Bash", "-p"],
    opencode1: ["run"],
    opencode2: ["run", "--standalone"],
  };
  await here.attempt(here.name, ...args[here.id], "Go");
  const received = textOf(here.received.at(-1));
  assert.deepEqual(lengths.map((length, index) => received.includes(`${index}`.repeat(length))), [true, false]);
});
