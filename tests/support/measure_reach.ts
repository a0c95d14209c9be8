// Counts how many of the commands and skills in the folders named on the command line reach each host that has skills,
// without --live and with it. It runs none and writes nothing. What is left out even with --live goes to stderr.
import { answer } from "../../adapters/answer.ts";
import { startCall } from "../../commands/pipeline/start.ts";
import { originalsAt } from "../../core/convert/originals/originals_at.ts";
import { planConversion } from "../../core/convert/plan_conversion.ts";
import { HOSTS } from "../../core/hosts/mod.ts";

const targets = HOSTS.filter(({ skillWriter }) => skillWriter);
const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
line(["folder", "originals", ...targets.map(({ id }) => id)]);
for (const directory of Deno.args.map((folder) => Deno.realPathSync(folder))) {
  const context = { ...await startCall({ directory, trust: true }), showWarning() {} };
  const { entries } = await answer(originalsAt([directory], HOSTS, directory, context.workspace), context);
  const cells = [];
  for (const into of targets) {
    const counts = [];
    for (const live of [false, true]) {
      const request = {
        hosts: HOSTS,
        from: HOSTS,
        into,
        names: [],
        paths: [directory],
        user: false,
        lossy: false,
        live,
      };
      const { copies, seen, leftOut } = await answer(planConversion(request, context.workspace), context);
      // A command that lies in the host's own folder is there already.
      const missing = leftOut.filter((reason) => !reason.includes("is the same file as the original"));
      if (live) missing.forEach((reason) => console.error(`${into.id}\t${reason}`));
      counts.push(copies.length + seen.length + leftOut.length - missing.length);
    }
    cells.push(counts.join("/"));
  }
  line([directory, entries.length, ...cells]);
}
