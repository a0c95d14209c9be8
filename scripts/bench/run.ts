// Measures, and prints the tables of docs/performance.md. `scripts/bench.ts` starts this where there is no network.
import { join } from "node:path";
import { type HomeCall, homeCalls } from "./calls.ts";
import { type Cases, createCases, type Peers } from "./cases.ts";
import { borrowHome, layOutHome } from "./home.ts";
import { type Case, measure, type Measured } from "./measure.ts";
import { measureAgent, measureMcp } from "./servers.ts";
import { atMost, formatHomeTable, formatTable, peer, type Row, server } from "./table.ts";

export interface Settings {
  readonly slash: string;
  /** The command line that runs an empty program on the same Deno. */
  readonly empty: readonly string[];
  readonly rounds: number;
  /** Without the peers, only the calls in the home are timed. */
  readonly peers?: Peers;
  /** A home folder to use in place of the generated ones. */
  readonly home?: string;
}

const AGENT_RUNS = 5;

const { slash, empty, rounds, peers, home: givenHome }: Settings = JSON.parse(Deno.args[0]!);
const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "slash-bench-" }));

function callsAtTenTimes(): HomeCall[] {
  const calls = homeCalls(slash, layOutHome(join(scratch, "ten"), 10, slash));
  return calls.map((call) => ({ ...call, isSlow: true }));
}

/** The rows for large inputs, the server and the peers. */
async function otherRows(cases: Cases, got: (each: Case) => Measured, floor: Measured): Promise<Row[]> {
  function growth(work: string, large: Case, small: Case, smallSize: string): Row {
    return atMost(work, got(large), 10, { name: `the time for ${smallSize}`, measured: got(small) });
  }

  const { expandOpenCode, expandClaude } = cases;
  const served = await measureMcp(slash, expandOpenCode);
  // Of OpenCode's two versions, only the first has `run --command`.
  const openCode = await measureAgent("opencode1", ["run", "--command", "task-1", "auth"], expandOpenCode, AGENT_RUNS);
  const claude = await measureAgent("claude", ["--print", "/task-1 auth"], expandClaude, AGENT_RUNS);
  const timesJust = got(expandOpenCode).milliseconds / got(cases.just).milliseconds;
  const theFloor = { name: "the floor", measured: floor };
  return [
    atMost("a command among 10,000", got(cases.expandMany), 2, theFloor),
    atMost("`list`, 1,000 commands", got(cases.list1000), 6, theFloor),
    growth("`list`, 10,000 commands", cases.list10000, cases.list1000, "1,000"),
    growth("`check`, 10,000 commands", cases.check10000, cases.check1000, "1,000"),
    growth("30 MiB from a file", cases.fileLarge, cases.fileSmall, "3 MiB"),
    growth("30 MiB from a block", cases.shellLarge, cases.shellSmall, "3 MiB"),
    growth("30 MiB piped", cases.pipedLarge, cases.pipedSmall, "3 MiB"),
    server(served),
    { work: "`check`, 500 skills", measured: got(cases.checkSkills) },
    peer("claudelint, the same skills", got(cases.claudelint), got(cases.checkSkills), 5),
    { work: "`convert`, 100 commands", measured: got(cases.convert) },
    peer("rulesync, the same commands", got(cases.rulesync), got(cases.convert), 10),
    peer("OpenCode, from start to prompt sent", openCode, got(expandOpenCode), 30),
    peer("Claude Code, from start to prompt sent", claude, got(expandClaude), 5),
    { work: "just, one recipe", measured: got(cases.just), result: `slash takes ${timesJust.toFixed(1)}× as long` },
  ];
}

try {
  const folder = join(scratch, "one");
  const home = givenHome ? borrowHome(folder, givenHome, slash) : layOutHome(folder, 1, slash);
  const floor: Case = { ...home, argv: empty, prints: /^$/ };
  const calls = homeCalls(slash, home);
  const largeCalls = givenHome ? [] : callsAtTenTimes();
  const cases = peers && createCases(slash, peers, scratch);
  const got = await measure([floor, ...calls, ...largeCalls, ...Object.values(cases ?? {})], rounds, scratch);

  const rows = calls.map((call) => {
    const large = largeCalls.find(({ title }) => title === call.title);
    return { ...call, measured: got(call), atTenTimes: large && got(large) };
  });
  console.log(formatHomeTable(got(floor), rows));
  if (cases) console.log(`\n${formatTable(await otherRows(cases, got, got(floor)))}`);
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
