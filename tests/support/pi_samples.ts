// What slash must make of pi's files. The same tables are tried in memory, and against pi itself.

/** Each row is a template, the arguments as typed, the prompt, and where pi departs from that, pi's. */
export const PI_TEMPLATES = [
  ["$1|$2|$@|$ARGUMENTS", 'a  "b c" it\'s', "a|b c|a b c it's|a b c it's"],
  ["${1:-x} ${2:-y $1} ${3:-} ${12:-z}.", 'a ""', "a y $1  z."],
  ["${@:-none}, ${ARGUMENTS:-nothing}", "", "none, nothing"],
  ["${@:-none}", "a b", "a b"],
  ["${@:0:2}|${@:2}|${@:2:2}|${@:3:1}|${@:2:0}|${@:9}", "a b c d", "a b|b c d|b c|c||"],
  ["${@:1:4} then $5", "a b c d e", "a b c d then e"],
  ["${1:-a\n```\nb} end", "", "a\n```\nb end"],
  ["${1} ${@} ${@: -1} !`ls` $1", "$2", "${1} ${@} ${@: -1} !`ls` $2"],
  ["${@:1:2}", "a b c", "a b\n\nc", "a b"],
  ["$1 costs $5.00, not \\$@", "tea", "tea costs $5.00, not $@", "tea costs .00, not \\tea"],
];

export function skill(name) {
  return `---\nname: ${name}\ndescription: About ${name}\n---\nDo ${name}.`;
}

const NPM = "~/.pi/agent/npm/node_modules/@acme/kit";
const GIT = "~/.pi/agent/git/example.com/acme/tools";

/** Every file whose name starts with `no` is one that pi does not offer. */
export const PI_PROJECT = {
  ".pi/settings.json": {
    prompts: ["../more", "-prompts/no-minus.md", "!no-glob*", "+prompts/no-glob-but.md"],
    skills: ["!no-shared"],
    packages: ["../local", { source: "npm:@acme/kit", autoload: false, prompts: ["-res/no-amended.md"] }],
  },
  ".pi/prompts/own.md": "Own",
  ".pi/prompts/.gitignore": "no-ignored.md",
  ".pi/prompts/.no-dot.md": "Text",
  ".pi/prompts/no-ignored.md": "Text",
  ".pi/prompts/no-minus.md": "Text",
  ".pi/prompts/no-glob.md": "Text",
  ".pi/prompts/no-glob-but.md": "Text",
  ".pi/prompts/deep/no-deep.md": "Text",
  ".pi/skills/group/folder/SKILL.md": skill("sweep"),
  ".pi/skills/group/folder/inner/SKILL.md": skill("no-inner"),
  ".pi/skills/loose.md": skill("loose"),
  ".pi/skills/no-description.md": "Text",
  ".agents/skills/shared/SKILL.md": skill("shared"),
  ".agents/skills/no-shared/SKILL.md": skill("no-shared"),
  ".claude/skills/no-claude/SKILL.md": skill("no-claude"),
  "more/deep/listed.md": "Text",
  "local/prompts/deep/local.md": "Text",
  "local/skills/packed/SKILL.md": skill("packed"),
  "local/skills/packed/no-reference.md": skill("no-reference"),
  "~/.pi/agent/settings.json": {
    skills: ["~/extra"],
    packages: ["npm:@acme/kit@1.0.0", { source: "git:example.com/acme/tools@v1", prompts: ["!no-*"], skills: [] }],
  },
  "~/.pi/agent/prompts/mine.md": "Text",
  "~/extra/SKILL.md": skill("extra"),
  [`${NPM}/package.json`]: { name: "@acme/kit", version: "1.0.0", pi: { prompts: ["./res/*.md", "!no-manifest.md"] } },
  [`${NPM}/res/from-npm.md`]: "Text",
  [`${NPM}/res/no-manifest.md`]: "Text",
  [`${NPM}/res/no-amended.md`]: "Text",
  [`${NPM}/skills/no-replaced/SKILL.md`]: skill("no-replaced"),
  [`${GIT}/prompts/from-git.md`]: "Text",
  [`${GIT}/prompts/no-filtered.md`]: "Text",
  [`${GIT}/skills/no-empty/SKILL.md`]: skill("no-empty"),
};

/** pi's menu in that project. `+` has brought `no-glob-but` back. */
export const PI_MENU = [
  ...["from-git", "from-npm", "listed", "local", "mine", "no-glob-but", "own"],
  ...["extra", "loose", "packed", "shared", "sweep"].map((name) => `skill:${name}`),
];
