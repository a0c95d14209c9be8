// The benchmark's main workload: one user's home and project, with files like those that people write.
import { join } from "node:path";
import { outputOf } from "./measure.ts";
import { type Files, layOut, numbered, type Workload } from "./workloads.ts";

const PLUGINS = 30;
const SKILLS_IN_A_PLUGIN = 5;
/** How many skills the user keeps in each host's own folder. */
const OWN_SKILLS = { claude: 20, agents: 12, codex: 8 };
const PROJECT_COMMANDS = 12;

const TOPICS = [
  "api",
  "billing",
  "cache",
  "database",
  "deploy",
  "docs",
  "frontend",
  "logging",
  "queue",
  "search",
  "tests",
];
const JOBS = ["audit", "debug", "design", "migrate", "profile", "refactor", "upgrade"];

function pick<Item>(items: readonly Item[], n: number): Item {
  return items[n % items.length]!;
}

/** The sentences of a description. */
function sentences(n: number): string[] {
  return [
    `Helps to ${pick(JOBS, n)} the ${pick(TOPICS, n)} layer of a service, from the first look to the last check.`,
    `Use when the user asks to ${
      pick(JOBS, n)
    } that code, mentions a slow or failing build, or wants a second opinion.`,
    `Covers the team's conventions, the usual mistakes and how to prove that change ${n} works.`,
  ];
}

/** A header's fields after `name`, in each of the styles that people use. */
const HEADER_STYLES: readonly ((text: string[]) => string)[] = [
  (text) => `description: ${text.join(" ")}`,
  (text) => `description: "${text.join(" ")} Triggers: \\"look at this\\", \\"is it safe\\"."\nlicense: MIT`,
  (text) => `description: ${text.join(" ")}\nallowed-tools: Read, Grep, Bash(git diff:*)\nargument-hint: "[path]"`,
  (text) => `description: >\n  ${text.join("\n  ")}`,
  (text) => `description: ${text[0]}\nallowed-tools:\n  - Read\n  - Grep\n  - Edit`,
  (text) => `description: ${text.join(" ")}\nmetadata:\n  author: acme\n  version: "1.2.0"`,
  (text) => `description: |\n  ${text.join("\n  ")}\nallowed-tools: [Read, Glob]`,
];

/** About 1 KB of instructions, with the Markdown that skills have: lists, a table, inline code and a fence. */
function section(n: number): string {
  const topic = pick(TOPICS, n);
  return `## Step ${n + 1}: ${pick(JOBS, n)} the ${topic} code

Start from what the user said, and read the code before you change any of it. Look for the entry point in
\`src/${topic}/index.ts\`, follow each call that leaves the module, and note what the caller expects to get back.
**Do not guess** — if two readings are possible, ask which one is meant, and say what each would cost.

1. List the public functions, and mark those that have no test.
2. For each of them, write down the inputs that could make it fail.
3. Make the smallest change that mends the fault, and run the tests again.

| sign | likely cause | what to do |
| --- | --- | --- |
| a timeout | a call inside a loop | send one batch |
| a stale value | a missing \`await\` | wait for the write |

\`\`\`bash
npm test -- --filter "${topic}"
git diff --stat "$BASE_BRANCH" | tail -n 5
\`\`\`

> Report what you ran and what it printed. A step that you skipped is worth a sentence too.

`;
}

/** A skill of 2 to 15 KB, with its folder of references. */
function skill(parent: string, name: string, n: number): Files {
  const header = `name: ${name}\n${pick(HEADER_STYLES, n)(sentences(n))}`;
  const body = Array.from({ length: pick([2, 5, 3, 9, 4, 15, 6, 3, 11, 7], n) }, (_, each) => section(each)).join("");
  const links = "See [the checklist](references/checklist.md) and [the examples](references/examples.md).";
  return {
    [`${parent}/${name}/SKILL.md`]: `---\n${header}\n---\n\n# ${name}\n\n${links}\n\n${body}`,
    [`${parent}/${name}/references/checklist.md`]: section(n).repeat(2),
    [`${parent}/${name}/references/examples.md`]: section(n + 1).repeat(4),
  };
}

function skills(parent: string, first: number, count: number): Files {
  const numbers = Array.from({ length: count }, (_, each) => first + each);
  return Object.assign({}, ...numbers.map((n) => skill(parent, `${pick(JOBS, n)}-${pick(TOPICS, n)}-${n}`, n)));
}

function command(description: string, opening = "Review $ARGUMENTS."): string {
  const advice = "Read the code with care, and say what could go wrong in it and how to mend that.\n".repeat(8);
  return `---\ndescription: ${description}\nargument-hint: "[topic]"\n---\n\n${opening}\n\n${advice}`;
}

/** Claude Code's installed plugins. Each has a command and some skills, numbered from `firstSkill`. */
function plugins(count: number, firstSkill: number): Files {
  const files: Record<string, string> = {};
  const records: Record<string, unknown> = {};
  const enabledPlugins: Record<string, boolean> = {};
  for (let n = 0; n < count; n++) {
    const name = `kit-${n}`;
    const folder = `.claude/plugins/cache/acme/${name}/1.0.0`;
    const manifest = { name, version: "1.0.0", description: sentences(n)[0], author: { name: "Acme" }, license: "MIT" };
    files[`~/${folder}/.claude-plugin/plugin.json`] = JSON.stringify(manifest, null, 2);
    files[`~/${folder}/README.md`] = section(n);
    files[`~/${folder}/commands/inspect-${n}.md`] = command(`Inspect the ${pick(TOPICS, n)} code`);
    Object.assign(files, skills(`~/${folder}/skills`, firstSkill + n * SKILLS_IN_A_PLUGIN, SKILLS_IN_A_PLUGIN));
    const entryDeclarations = { strict: true, relativeSource: `./plugins/${name}` };
    records[`${name}@acme`] = [{ scope: "user", installPath: `{home}/${folder}`, version: "1.0.0", entryDeclarations }];
    enabledPlugins[`${name}@acme`] = true;
  }
  return {
    ...files,
    "~/.claude/plugins/installed_plugins.json": JSON.stringify({ version: 2, plugins: records }, null, 2),
    "~/.claude/plugins/known_marketplaces.json": JSON.stringify({ acme: { source: { source: "git" } } }, null, 2),
    "~/.claude/settings.json": JSON.stringify({ enabledPlugins }, null, 2),
  };
}

/** The user's code: two Letta mods and an OpenCode tool. */
const CODE: Files = {
  "~/.letta/mods/standup.ts": `import { basename } from "node:path";

interface Context {
  args: string;
  cwd: string;
}

export default function activate(letta: any) {
  if (!letta.capabilities.commands) return;
  return letta.commands.register({
    id: "standup",
    description: "Write my stand-up note",
    args: "[since]",
    run: ({ args, cwd }: Context) => ({
      type: "prompt",
      content: \`Write a stand-up note for \${basename(cwd)} since \${args || "yesterday"}.\`,
    }),
  });
}
`,
  "~/.letta/mods/shout.ts": `export default function activate(letta: any) {
  return letta.commands.register({
    id: "shout",
    description: "Say it louder",
    args: "<text>",
    run: (ctx: { args: string }) => ({ type: "output", output: ctx.args.toUpperCase() }),
  });
}
`,
  "~/.config/opencode/tools/count_words.ts": `import { tool } from "@opencode-ai/plugin";

export default tool({
  description: "Count the words of a text",
  args: {
    text: tool.schema.string().describe("The text to count"),
    shortest: tool.schema.number().int().optional().describe("Leave out words that are shorter"),
  },
  async execute({ text, shortest = 1 }) {
    const words = text.split(/\\s+/).filter((word: string) => word.length >= shortest);
    return \`\${words.length} words\`;
  },
});
`,
};

function ownSkills(size: number): Files {
  const files: Record<string, string> = {};
  let first = 0;
  for (const [host, count] of Object.entries(OWN_SKILLS)) {
    Object.assign(files, skills(`~/.${host}/skills`, first, count * size));
    first += count * size;
  }
  return files;
}

function project(size: number): Files {
  return {
    ".gitignore": "node_modules/\n.env\n",
    "README.md": section(0),
    ".claude/commands/review.md": command("Review a part of the code"),
    ".claude/commands/changes.md": command("Explain the changes", "Explain $ARGUMENTS on !`echo main`."),
    ...numbered(PROJECT_COMMANDS * size - 2, (n) => [
      `.claude/commands/${pick(JOBS, n)}-${n}.md`,
      command(`Help to ${pick(JOBS, n)} the ${pick(TOPICS, n)} code`),
    ]),
  };
}

/** Trusts the project as a user does, has `slash` write its copies for OpenCode, and commits everything. */
function setUpProject({ root, env: { SLASH_TRUST: _, ...env } }: Workload, slash: string): Workload {
  const workload = { root, env };
  outputOf(workload, slash, ["trust"]);
  outputOf(workload, slash, ["convert", "--into", "opencode"]);
  outputOf(workload, "git", ["add", "."]);
  outputOf(workload, "git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-m", "Start"]);
  return workload;
}

/** Lays out `folder/home` and `folder/project`. Size 1 has 30 plugins, 190 skills and 12 commands in the project. */
export function layOutHome(folder: string, size: number, slash: string): Workload {
  const ownCount = Object.values(OWN_SKILLS).reduce((sum, count) => sum + count * size, 0);
  const files = { ...plugins(PLUGINS * size, ownCount), ...ownSkills(size), ...CODE, ...project(size) };
  return setUpProject(layOut(folder, files), slash);
}

/**
 * Lays out the same project and code in `folder`, for a user who has the plugins and skills of `home`. Nothing is
 * written there, and its `.letta` and `.config` are not read.
 */
export function borrowHome(folder: string, home: string, slash: string): Workload {
  const { root, env } = layOut(folder, { ...CODE, ...project(1) });
  const own = (path: string) => join(env.HOME!, path);
  const folders = {
    HOME: home,
    LETTA_CONFIG_DIR: own(".letta"),
    XDG_CONFIG_HOME: own(".config"),
    XDG_CACHE_HOME: own(".cache"),
    XDG_STATE_HOME: own(".local/state"),
  };
  return setUpProject({ root, env: { ...env, ...folders } }, slash);
}
