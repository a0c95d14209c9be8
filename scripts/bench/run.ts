// Measures, and prints the table of docs/performance.md. `scripts/bench.ts` starts this where there is no network.
import { join } from "node:path";
import { type CaseName, createCases, type Programs } from "./cases.ts";
import { measure } from "./measure.ts";
import { measureAgent, measureMcp } from "./servers.ts";
import { atMost, type Baseline, formatTable, peer, server } from "./table.ts";

const { programs, rounds }: { programs: Programs; rounds: number } = JSON.parse(Deno.args[0]!);
const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "slash-bench-" }));
const cases = createCases(programs, scratch);
const got = await measure(cases, rounds, scratch);

// rulesync exits with status 0 when it finds nothing to do, and that would be no fair race.
const converted = Array.from(Deno.readDirSync(join(cases.rulesync.root, ".claude", "commands"))).length;
if (converted !== 100) throw new Error(`rulesync converted ${converted} of 100 commands`);

const served = await measureMcp(programs.slash, cases.expand);
// Of OpenCode's two versions, only the first has `run --command`.
const openCode = await measureAgent("opencode1", ["run", "--command", "task-1", "auth"], cases.expand, 5);
const claude = await measureAgent("claude", ["--print", "/task-1 auth"], cases.expandNoPlugins, 5);
Deno.removeSync(scratch, { recursive: true });

function against(caseName: CaseName, name: string): Baseline {
  return { name, measured: got[caseName] };
}

const floor = against("floor", "the floor");
const noPlugins = against("expandNoPlugins", "the time with none");
const timesJust = got.expand.milliseconds / got.just.milliseconds;

console.log(formatTable([
  { work: "the floor: an empty program", measured: got.floor },
  atMost("expand, among 10 commands", got.expand, 2, floor),
  atMost("expand, among 10,000", got.expandMany, 2, floor),
  atMost("expand, with ten mods installed", got.expandMods, 1.05, against("expand", "the time with none")),
  atMost("expand, with 50 plugins and 500 skills", got.expandPlugins, 1.1, noPlugins),
  atMost("a plugin's command, among those", got.pluginCommand, 1.25, noPlugins),
  atMost("`list`, 100 commands over all hosts", got.list100, 3, floor),
  atMost("Tab, 100 commands over all hosts", got.tab, 3, floor),
  atMost("`list`, 1,000 commands", got.list1000, 6, floor),
  atMost("`list`, 10,000 commands", got.list10000, 10, against("list1000", "the time for 1,000")),
  atMost("`check`, 10,000 commands", got.check10000, 10, against("check1000", "the time for 1,000")),
  atMost("`list`, with ten mods", got.listMods, 1.5, against("list10", "the time with none")),
  atMost("a mod's command, among ten mods", got.mod, 7, floor),
  atMost("30 MiB from a file", got.fileLarge, 10, against("fileSmall", "the time for 3 MiB")),
  atMost("30 MiB from a block", got.shellLarge, 10, against("shellSmall", "the time for 3 MiB")),
  atMost("30 MiB piped", got.pipedLarge, 10, against("pipedSmall", "the time for 3 MiB")),
  server(served),
  atMost("expand, on the offline binary", got.offlineExpand, 1.5, against("offlineFloor", "its own floor")),
  { work: "`check`, 500 skills", measured: got.checkSkills },
  peer("claudelint, the same skills", got.claudelint, got.checkSkills, 5),
  { work: "`convert`, 100 commands", measured: got.convert },
  peer("rulesync, the same commands", got.rulesync, got.convert, 10),
  peer("OpenCode, from start to prompt sent", openCode, got.expand, 30),
  peer("Claude Code, from start to prompt sent", claude, got.expandNoPlugins, 5),
  { work: "just, one recipe", measured: got.just, result: `slash takes ${timesJust.toFixed(1)}× as long` },
]));
