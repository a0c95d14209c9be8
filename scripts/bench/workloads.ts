import { dirname, join } from "node:path";

/** A project and a home folder to measure in. */
export interface Workload {
  readonly root: string;
  readonly env: Readonly<Record<string, string>>;
}

export type Files = Readonly<Record<string, string>>;

const BODY = "Read the code with care, and say what could go wrong in it and how to mend that.\n".repeat(12);
const MIB = 1024 * 1024;

/** Writes a workload's files. `~/` starts a path at home, and `{home}` in a text stands for that folder. */
export function layOut(folder: string, files: Files): Workload {
  const [root, home] = [join(folder, "project"), join(folder, "home")];
  for (const [name, text] of Object.entries({ "~/.keep": "", ...files })) {
    const path = name.startsWith("~/") ? join(home, name.slice(2)) : join(root, name);
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, text.replaceAll("{home}", home));
  }
  new Deno.Command("git", { args: ["init", root] }).outputSync();
  return {
    root,
    env: { HOME: home, PWD: root, PATH: Deno.env.get("PATH") ?? "", SLASH_TRUST: "1", DENO_NO_UPDATE_CHECK: "1" },
  };
}

export function numbered(count: number, file: (n: number) => [string, string]): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));
}

function markdown(n: number, placeholder = "$ARGUMENTS"): string {
  return `---\nname: task-${n}\ndescription: Review part ${n} of the code\n---\n\nReview ${placeholder}.\n\n${BODY}`;
}

export function openCodeCommands(count: number): Files {
  return numbered(count, (n) => [`.opencode/commands/task-${n}.md`, markdown(n)]);
}

const LAYOUTS: readonly ((n: number) => [string, string])[] = [
  (n) => [`.opencode/commands/task-${n}.md`, markdown(n)],
  (n) => [`.forge/commands/task-${n}.md`, markdown(n, "{{parameters}}")],
  (n) => [`.commands/task-${n}.md`, markdown(n)],
  (n) => [`.claude/commands/task-${n}.md`, markdown(n)],
  (
    n,
  ) => [
    `.gemini/commands/task-${n}.toml`,
    `description = "Review part ${n}"\nprompt = """\nReview {{args}}.\n\n${BODY}"""\n`,
  ],
  (n) => [`.codex/prompts/task-${n}.md`, markdown(n)],
  (n) => [`.cursor/commands/task-${n}.md`, markdown(n)],
  (n) => [`.github/prompts/task-${n}.prompt.md`, markdown(n)],
  (n) => [`.agents/skills/task-${n}/SKILL.md`, markdown(n)],
];

export function commandsOfAllHosts(count: number): Files {
  return numbered(count, (n) => LAYOUTS[n % LAYOUTS.length]!(n));
}

/** A skill in which neither slash nor claudelint finds a fault, so that both do the same work and exit with 0. */
function cleanSkill(n: number): string {
  const header = `name: own-${n}\ndescription: Review part ${n} of the code\nargument-hint: "[topic]"`;
  return `---\n${header}\n---\n\n## Usage\n\nReview $ARGUMENTS.\n\n${BODY}`;
}

export function cleanSkills(count: number): Files {
  return numbered(count, (n) => [`.claude/skills/own-${n}/SKILL.md`, cleanSkill(n)]);
}

export function claudeCommands(count: number): Files {
  return numbered(count, (n) => [`.claude/commands/task-${n}.md`, markdown(n)]);
}

export function largeInput(mebibytes: number): Files {
  return {
    "large.txt": `${BODY.repeat(mebibytes * MIB / BODY.length)}The end.\n`,
    ".opencode/commands/file.md": "Review @large.txt",
    ".opencode/commands/shell.md": "Review !`cat large.txt`",
    ".opencode/commands/piped.md": "Review",
  };
}

export function justRecipes(count: number): Files {
  return {
    justfile: Array.from({ length: count }, (_, n) => `# Review part ${n}\ntask-${n} what:\n  @echo Review {{what}}\n`)
      .join("\n"),
  };
}
