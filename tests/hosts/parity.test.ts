import assert from "node:assert/strict";
import { typeInto } from "./type_into.ts";
import { itOn, OPENCODES } from "./with_agent.ts";

/** What slash and the host each make of a typed line. */
async function both(here, line) {
  const { prompt } = here.slash("--json", line).json();
  return [prompt, (await typeInto(here, line)).prompt.trim()];
}

const FILE_FOR = {
  opencode: (name, template) => ({ [`/${name}`]: template }),
  claude: (name, template) => ({ [`.claude/commands/${name}.md`]: template }),
  gemini: (name, template) => ({ [`.gemini/commands/${name}.toml`]: `prompt = ${JSON.stringify(template)}` }),
};

/** Each row is a template, a line that calls it, the prompt, and where the host departs from that, the host's. */
function compare(ids, sentence, rows) {
  itOn(ids, sentence, { "note.txt": "A note" }, async (here) => {
    for (const [template, line, prompt, hosts = prompt] of rows) {
      here.write(FILE_FOR[here.name](/\/(\S+)/.exec(line)[1].replaceAll(":", "/"), template));
      assert.deepEqual(await both(here, line), [prompt, hosts]);
    }
  });
}

compare(OPENCODES, "its commands give the same text in slash", [
  ["---\ndescription: All\n---\nAll: $ARGUMENTS", '/all a "b c" d', 'All: a "b c" d'],
  ["From $1 to $2.", '/git/move "a b" c d', "From a b to c d."],
  ["[$1] [$2] [$3]", "/few a", "[a] [] []"],
  ["Review", "/bare the diff", "Review\n\nthe diff"],
  ["Says !`printf 'hi %s' $1`.\n```\n!`printf fenced`\n```", "/block Ada", "Says hi Ada.\n```\nfenced\n```"],
]);

compare(OPENCODES, "slash keeps the prices, escapes and apostrophes that it mangles", [
  ["$1 costs $5.00", "/price tea", "tea costs $5.00", "tea costs .00"],
  ["Keep \\$1 for $2", "/escape a b", "Keep $1 for b", "Keep \\a for b"],
  ["[$1] [$2]", "/quote isn't so", "[isn't] [so]", "[isn] [t so]"],
]);

compare(["claude"], "its commands give the same text in slash", [
  ["---\nargument-hint: [a] | b\n---\nAll: $ARGUMENTS", '/all a "b c" d', 'All: a "b c" d'],
  ["From $0 to $1, $ARGUMENTS[2] and $3.", '/git:move "a b" c d', "From a b to c, d and $3."],
  ["---\narguments: [from, to]\n---\n$to from $from, not $tom", "/named a b", "b from a, not $tom"],
  ["Review", "/bare the diff", "Review\n\nARGUMENTS: the diff"],
  ["$0 costs $1.50 or $10, not \\$0", "/price tea", "tea costs $1.50 or $10, not $0"],
  ["Says !`printf 'hi %s' $0`.\n```!\nprintf fenced\n```", "/block Ada", "Says hi Ada.\nfenced"],
]);

compare(["claude"], "slash counts from one in a template written that way, where it counts from zero", [
  ["Fix $1", "/old a b", "Fix a\n\nARGUMENTS: b", "Fix b"],
]);

compare(["claude"], "slash adds the words after the last placeholder, which it drops", [
  [
    "$0 costs $1.50 or $10, not \\$0",
    "/price tea x",
    "tea costs $1.50 or $10, not $0\n\nARGUMENTS: x",
    "tea costs $1.50 or $10, not $0",
  ],
]);

compare(["gemini"], "its commands give the same text in slash", [
  ["All: {{args}}, not $1 or {{ args }}", '/all it\'s "b c"', 'All: it\'s "b c", not $1 or {{ args }}'],
  ["Reset", "/db:reset now please", "Reset\n\n/db:reset now please"],
  ["Read @{note.txt}, not @note.txt", "/file", "Read A note, not @note.txt"],
]);

compare(["gemini"], "slash keeps the spaces that it squeezes, and adds no status to a block that succeeds", [
  ["[{{args}}]", "/gap a   b", "[a   b]", "[a b]"],
  [
    "Says !{printf '<%s>' {{args}}}",
    "/block a b",
    "Says <a b>",
    "Says <a b>\n[Shell command 'printf '<%s>' 'a b'' terminated by signal 0]",
  ],
]);

const named = (name, body) => `---\nname: ${name}\ndescription: About\n---\n${body}`;

itOn(["claude"], "a command's own name beats a skill's second name, wherever each lies", {
  "~/.claude/skills/x/SKILL.md": named("a", "Second"),
  ".claude/commands/a.md": "First",
  ".claude/skills/y/SKILL.md": named("b", "Second"),
  "~/.claude/commands/b.md": "First",
}, async (here) => {
  for (const line of ["/a", "/b"]) assert.deepEqual(await both(here, line), ["First", "First"]);
});
