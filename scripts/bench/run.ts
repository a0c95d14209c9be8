// Measures, and prints the table of docs/performance.md. `scripts/bench.ts` starts this where there is no network.
import { join } from "node:path";
import { type Case, measure, type Measured } from "./measure.ts";
import { measureMcp, measureOpenCode } from "./servers.ts";
import {
  commandsOfAllHosts,
  type Files,
  justRecipes,
  largeInput,
  layOut,
  mods,
  openCodeCommands,
} from "./workloads.ts";

const { slash, empty, just, rulesync, rounds } = JSON.parse(Deno.args[0]!);
const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "slash-bench-" }));
const workload = (files: Files) => layOut(Deno.makeTempDirSync({ dir: scratch }), files);
const [ten, tenThousand, withMods] = [openCodeCommands(10), openCodeCommands(10_000), {
  ...openCodeCommands(10),
  ...mods(10),
}].map(workload);
const [mixed100, mixed1000, mixed10000] = [100, 1000, 10_000].map((count) => workload(commandsOfAllHosts(count)));
const [small, large] = [3, 30].map((size) => workload(largeInput(size)));
const [toConvert, forRulesync] = [100, 100].map((count) => workload(openCodeCommands(count)));

const call = (place: typeof ten, ...args: string[]): Case => ({ ...place!, argv: [slash, ...args] });
const slow = (each: Case): Case => ({ ...each, isSlow: true });
const piped = (place: typeof ten): Case => ({ ...place!, argv: ["sh", "-c", 'cat large.txt | "$0" piped', slash] });
const prepare = "rm -rf .claude";

const got = await measure(
  {
    floor: { ...ten!, argv: [empty] },
    expand: call(ten, "task-1", "auth"),
    expandMany: call(tenThousand, "task-1", "auth"),
    expandMods: call(withMods, "task-1", "auth"),
    just: { ...workload(justRecipes(10)), argv: [just, "task-1", "auth"] },
    list10: call(ten, "list"),
    listMods: call(withMods, "list"),
    mod: call(withMods, "mod-1"),
    list100: call(mixed100, "list"),
    tab: call(mixed100, "completions", "bash", "--", "slash ta", "ta", "9"),
    list1000: call(mixed1000, "list"),
    list10000: slow(call(mixed10000, "list")),
    check1000: slow(call(mixed1000, "check")),
    check10000: slow(call(mixed10000, "check")),
    fileSmall: slow(call(small, "file")),
    fileLarge: slow(call(large, "file")),
    shellSmall: slow(call(small, "shell")),
    shellLarge: slow(call(large, "shell")),
    pipedSmall: slow(piped(small)),
    pipedLarge: slow(piped(large)),
    convert: slow({ ...call(toConvert, "convert", "--into", "claude"), prepare }),
    rulesync: slow({
      ...forRulesync!,
      argv: [rulesync, "convert", "--from", "opencode", "--to", "claudecode", "--features", "commands"],
      prepare,
    }),
  },
  rounds,
  scratch,
);
const converted = Array.from(Deno.readDirSync(join(forRulesync!.root, ".claude", "commands"))).length;
if (converted !== 100) throw new Error(`rulesync converted ${converted} of 100 commands`);
const openCode = await measureOpenCode(workload(openCodeCommands(10)), 5);
const served = await measureMcp(slash, ten!);
Deno.removeSync(scratch, { recursive: true });

function row(work: string, { milliseconds, mebibytes }: Measured, result = "", target = "", isMet?: boolean): void {
  const verdict = isMet === undefined ? "" : isMet ? "met" : "**missed**";
  console.log(`| ${[work, milliseconds.toFixed(1), mebibytes.toFixed(0), result, target, verdict].join(" | ")} |`);
}

function atMost(work: string, measured: Measured, most: number, base = got.floor, baseName = "the floor"): void {
  const ratio = measured.milliseconds / base.milliseconds;
  row(
    work,
    measured,
    `${ratio.toFixed(2)}× ${baseName}`,
    `≤ ${most}×${most === 10 ? ", < 300 MiB" : ""}`,
    ratio <= most && measured.mebibytes < 300,
  );
}

console.log("| work | ms | MiB | result | target | |\n| --- | --: | --: | --- | --- | --- |");
row("the floor: an empty program", got.floor);
atMost("expand, among 10 commands", got.expand, 1.25);
atMost("expand, among 10,000", got.expandMany, 1.25);
atMost("expand, with ten mods installed", got.expandMods, 1.05, got.expand, "with none");
atMost("`list`, 100 commands over all hosts", got.list100, 1.75);
atMost("Tab, the same", got.tab, 1.75);
atMost("`list`, 1,000", got.list1000, 3);
atMost("`list`, 10,000", got.list10000, 10, got.list1000, "1,000");
atMost("`check`, 10,000", got.check10000, 10, got.check1000, "1,000");
atMost("`list`, with ten mods", got.listMods, 1.5, got.list10, "with none");
atMost("a mod's command, among ten mods", got.mod, 4);
atMost("30 MiB from a file", got.fileLarge, 10, got.fileSmall, "3 MiB");
atMost("30 MiB from a block", got.shellLarge, 10, got.shellSmall, "3 MiB");
atMost("30 MiB piped", got.pipedLarge, 10, got.pipedSmall, "3 MiB");
row("`convert`, 100 commands", got.convert);
const versus = got.rulesync.milliseconds / got.convert.milliseconds;
row("rulesync, the same", got.rulesync, `slash is ${versus.toFixed(1)}× faster`, "≥ 10×", versus >= 10);
const [faster, share] = [openCode.milliseconds / got.expand.milliseconds, got.expand.mebibytes / openCode.mebibytes];
row(
  "OpenCode, start to prompt sent",
  openCode,
  `slash is ${faster.toFixed(0)}× faster, in ${share.toFixed(2)} of the memory`,
  "≥ 20×, ≤ 0.25",
  faster >= 20 && share <= 0.25,
);
row(
  "just, one recipe",
  got.just,
  `slash takes ${(got.expand.milliseconds / got.just.milliseconds).toFixed(1)}× as long`,
);
const [first, last] = [served.mebibytes[0]!, served.mebibytes.at(-1)!];
const growth = `${served.perSecond.toFixed(0)} a second; ${
  served.mebibytes.map(Math.round).join(", ")
} MiB after each 10,000`;
row(
  "a prompt from `slash mcp`",
  { milliseconds: 1000 / served.perSecond, mebibytes: last },
  growth,
  "≥ 1,000; flat within 10%",
  served.perSecond >= 1000 && last <= first * 1.1,
);
