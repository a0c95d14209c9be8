// For each pair of hosts, counts how the commands of the projects named on the command line convert. It runs none.
import { answer } from "../../adapters/answer.ts";
import { startCall } from "../../commands/pipeline/start.ts";
import { asFailure } from "../../core/base/failure.ts";
import { readCatalog } from "../../core/catalog/catalog.ts";
import { convertCommand } from "../../core/convert/draft/convert_command.ts";
import { plan } from "../../core/expand/plan.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import { argumentsFor, describePlan } from "./same_plan.ts";

function* outcomeOf(entry, into, workspace) {
  const { path, source, text, losses, place, newName } = yield* convertCommand(
    entry,
    { into, hosts: HOSTS },
    entry.trustScope.root,
    workspace,
  );
  if (losses.length) return "refused";
  const { definitions: [definition] } = yield* place.read(
    { path, source, text, trustScope: place.trustScope },
    newName,
    workspace,
  );
  const request = { input: { typed: "", words: argumentsFor((yield* entry.definition.open()).template) }, piped: null };
  const plans = [];
  for (const each of [entry, { ...entry, definition, host: into, path }]) {
    plans.push(describePlan(yield* plan(each, yield* each.definition.open(), request, workspace)));
  }
  return plans[0] === plans[1] ? "exact" : "differs";
}

const counts = new Map();
for (const directory of Deno.args.map((folder) => Deno.realPathSync(folder))) {
  const context = { ...await startCall({ directory, trust: true }), showWarning() {} };
  for (const from of HOSTS) {
    const { winners } = await answer(readCatalog([from], context.workspace), context);
    for (const entry of new Set([...winners.values()].filter(({ trustScope }) => trustScope.kind === "project"))) {
      const row = counts.get(from) ??
        counts.set(from, new Map(HOSTS.map((into) => [into, { exact: 0, refused: 0, differs: 0 }]))).get(from);
      for (const into of HOSTS.filter((into) => into !== from)) {
        const outcome = await answer(outcomeOf(entry, into, context.workspace), context).catch((error) =>
          asFailure(error) && "refused"
        );
        if (outcome === "differs") console.error(`${directory}/${entry.source} differs in ${into.id}`);
        row.get(into)[outcome]++;
      }
    }
  }
}

const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
line(["from", ...HOSTS.map(({ id }) => id)]);
line(Array(HOSTS.length + 1).fill("---"));
for (const from of HOSTS.filter((host) => counts.has(host))) {
  line([from.id, ...HOSTS.map((into) => into === from ? "" : Object.values(counts.get(from).get(into)).join("/"))]);
}
