// The calls that the benchmark times in a user's home, each with its target and the proof that it did its work.
import { join } from "node:path";
import type { Row } from "../../core/catalog/rows.ts";
import { type Case, outputOf } from "./measure.ts";
import { timeFirstFrame, timeFirstPromptList } from "./servers.ts";
import type { Workload } from "./workloads.ts";

export interface HomeCall extends Case {
  readonly title: string;
  /** The call may take this many times as long as the floor. */
  readonly target?: number;
}

/** What a call needs besides its words and its output. */
type Details = Partial<Pick<HomeCall, "target" | "statuses" | "undo" | "timer" | "env">>;

/** The kinds of the user's commands that are timed, by the paths that they have. */
const USERS_COMMANDS = [
  { title: "one of the user's skills", source: /^~\/\.claude\/skills\//, target: 2.5 },
  { title: "a skill in `~/.agents`", source: /^~\/\.agents\/skills\//, target: 2.5 },
  { title: "a plugin's command", source: /^~\/\.claude\/plugins\/.*\/commands\// },
];

/** A home may be made of strangers' files, whose shell blocks the benchmark must not run. */
const SHELL_BLOCK = /![`{]|[`~]{3}!/;

const REVIEW = /^Review auth\.$/m;
const REVIEW_ROW = /^review\t/m;
const TOOL_SCRIPT = 'await tools.count_words({ text: "a b c" })';

/** The first command of each kind that the home has, with a line that its prompt must hold. */
function usersCommands(slash: string, home: Workload) {
  const rows: Row[] = JSON.parse(outputOf(home, slash, ["list", "--json"]));
  for (const name of ["review", "changes"]) {
    const isProjects = rows.some((row) => row.name === name && row.scope === "project");
    if (!isProjects) throw new Error(`a command in the home hides the project's /${name}`);
  }
  const textOf = (source: string) => Deno.readTextFileSync(join(home.env.HOME!, source.slice("~/".length)));
  return USERS_COMMANDS.flatMap(({ title, source, target }) => {
    const row = rows.find((row) => row.source && source.test(row.source) && !SHELL_BLOCK.test(textOf(row.source)));
    if (!row) return [];
    const [firstLine = ""] = outputOf(home, slash, ["--dry-run", "run", row.name, "auth"]).split("\n");
    return [{ title, name: row.name, prints: new RegExp(`^${RegExp.escape(firstLine)}\\n`), target }];
  });
}

/** The calls in a home that `home.ts` has laid out. */
export function homeCalls(slash: string, home: Workload): HomeCall[] {
  function call(title: string, words: readonly string[], prints: RegExp, details: Details = {}): HomeCall {
    return { ...home, title, argv: [slash, ...words], prints, ...details };
  }

  /** A call that is known by its words. */
  function typed(line: string, prints: RegExp, details: Details = {}): HomeCall {
    return call(`\`${line}\``, line.split(" "), prints, details);
  }

  const nowhere = join(home.root, "nowhere");
  const withoutCode = { ...home.env, LETTA_CONFIG_DIR: nowhere, XDG_CONFIG_HOME: nowhere };
  // These two verbs exit with 1 where they find a fault, as they may in a home of public collections.
  const mayFindFaults = [0, 1];

  return [
    call("a project's command", ["review", "auth"], REVIEW, { target: 2 }),
    call("the same with a block", ["changes", "auth"], /^Explain auth on main\.$/m, { target: 2.5 }),
    ...usersCommands(slash, home).map(({ title, name, prints, target }) =>
      call(title, [name, "auth"], prints, { target })
    ),
    typed("show review", /from +\.claude\/commands\/review\.md/, { target: 4 }),
    typed("help", /^Usage: slash/m, { target: 2.5 }),
    typed("list", /^review\t[^]*^shout\t/m, { target: 7 }),
    call("`list`, with no code", ["list"], /^(?![^]*\nshout\t)[^]*\nreview\t/, { target: 4, env: withoutCode }),
    typed("check", /\d\d+ commands/, { target: 8, statuses: mayFindFaults }),
    call("a mistyped name", ["reveiw"], /did you mean review/, { target: 7, statuses: [2] }),
    call("a mod's command", ["shout", "hello"], /^HELLO$/m, { target: 6 }),
    call("`tool call`", ["tool", "call", "count_words", "text=a b c"], /^3 words$/m, { target: 6 }),
    call("`tool execute`", ["tool", "execute", TOOL_SCRIPT], /^3 words$/m, { target: 7 }),
    call("Tab", ["completions", "bash", "--", "slash re", "re", "8"], /^review\b/m, { target: 4 }),
    call("the picker's first frame", [], /\d+\/\d+[^]*── /, { target: 4, timer: timeFirstFrame }),
    typed("--doctor", /^Claude Code +\d/m, { target: 8, statuses: mayFindFaults }),
    call("`convert` with nothing to do", ["convert"], /^keep +\.opencode\/commands\/review\.md/m, { target: 6 }),
    typed("convert --check", /^(?![^]*\.opencode)/),
    typed("--dry-run changes auth", /^Explain auth on !`echo main`/m),
    typed("--json review auth", /"prompt": "Review auth\./),
    typed("--to cat review auth", REVIEW),
    typed("list --json", /"name": "review"/),
    typed("list review", REVIEW_ROW),
    typed("list --seen-by claude", REVIEW_ROW),
    typed("tool list", /^count_words\t/m),
    typed("new fresh", /commands\/fresh\.md/, { undo: "git clean --force --quiet -d" }),
    typed("trust --list", /\/project$/m),
    typed("completions bash", /^complete .*slash/m),
    typed("--version", /^slash \d/),
    call("`mcp`, to its first list of prompts", ["mcp"], /^review$/m, { timer: timeFirstPromptList }),
  ];
}
