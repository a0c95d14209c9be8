// For each host that has skills, counts how the skills in the folders named on the command line convert. It runs none
// and writes nothing. The reason for each skill that is left out goes to stderr.
import { answer } from "../../adapters/answer.ts";
import { startCall } from "../../commands/pipeline/start.ts";
import { asFailure } from "../../core/base/failure.ts";
import { convertCommand } from "../../core/convert/draft/convert_command.ts";
import { originalsAt } from "../../core/convert/originals/originals_at.ts";
import { HOSTS } from "../../core/hosts/mod.ts";

const targets = HOSTS.filter(({ skillWriter }) => skillWriter);
const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
line(["folder", "skills", ...targets.map(({ id }) => id)]);
for (const directory of Deno.args.map((folder) => Deno.realPathSync(folder))) {
  const context = { ...await startCall({ directory, trust: true }), showWarning() {} };
  const { entries } = await answer(originalsAt([directory], HOSTS, directory, context.workspace), context);
  const skills = entries.filter(({ path }) => path.endsWith("/SKILL.md"));
  const counts = [];
  for (const into of targets) {
    let exact = 0;
    for (const skill of skills) {
      const { losses } = await answer(
        convertCommand(skill, { into, hosts: HOSTS }, directory, context.workspace),
        context,
      )
        .catch((error) => ({ losses: [asFailure(error).message] }));
      if (losses.length) console.error(`${into.id}\t${skill.source}\t${losses.join("; ")}`);
      else exact++;
    }
    counts.push(exact);
  }
  line([directory, skills.length, ...counts]);
}
