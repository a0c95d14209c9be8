import { answerLoop } from "../adapters/answer.ts";
import { which } from "../adapters/process/which.ts";
import { columns, paintFor, print, printJson } from "../adapters/terminal/output.ts";
import { collect } from "../core/base/collect.ts";
import { EXIT, usageError } from "../core/base/failure.ts";
import { type Asking, warn } from "../core/base/questions.ts";
import { readCatalog } from "../core/catalog/catalog.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { inFull, overview, reportAsJson } from "../core/cli/print/doctor.ts";
import { type AgentReport, examine, hasUserFolder } from "../core/doctor/examine.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import type { Host } from "../core/model/host.ts";
import type { Workspace } from "../core/workspace/workspace.ts";
import { type Context, withoutQuestions } from "./pipeline/context.ts";

function* presentAgents(workspace: Workspace): Asking<Host[]> {
  const present: Host[] = [];
  for (const host of HOSTS.filter(({ isFormatOnly }) => !isFormatOnly)) {
    if (which(host.id) || (yield* hasUserFolder(host, workspace))) present.push(host);
  }
  return present;
}

function* examineAll(agents: readonly Host[], workspace: Workspace): Asking<AgentReport[]> {
  const catalog = yield* readCatalog(HOSTS, workspace);
  for (const { failure } of catalog.unreadable) {
    if (failure.status === EXIT.needsTrust) yield* warn(failure.message);
  }
  return yield* collect(agents, (host) => examine(host, catalog, HOSTS, workspace));
}

/** `slash --doctor` reports what each agent loads, and what its model is told of that. */
export async function doctor({ verb, options, operands }: Call, context: Context): Promise<void> {
  if (verb || operands.length) throw usageError("--doctor takes no verb or name; `--from HOST` picks one agent");
  const { hosts, workspace } = context;
  if (options.from && hosts[0]!.isFormatOnly) throw usageError(`${options.from} is a format, and not an agent`);
  // The doctor never stops to ask for trust. What needs trust is passed over with a warning.
  const loop = answerLoop(withoutQuestions(context));
  const agents = options.from ? hosts : await loop(presentAgents(workspace));
  const reports = await loop(examineAll(agents, workspace));

  if (options.json) return printJson({ agents: reports.map(reportAsJson) });
  if (!reports.length) return print("No agent is on PATH or has a folder at home. `--from HOST` examines one anyway.");
  const page = { columns: columns(), paint: paintFor(Deno.stdout) };
  print(options.from ? inFull(reports[0]!, page) : overview(reports, page));
}
