import { answer } from "../adapters/answer.ts";
import { inspectPath } from "../adapters/fs/files.ts";
import { writeWhole } from "../adapters/fs/write_file.ts";
import { deferSignals } from "../adapters/process/exit.ts";
import { forStdout, note, print, printJson } from "../adapters/terminal/output.ts";
import { warn } from "../adapters/terminal/reporter.ts";
import { readPiped } from "../adapters/terminal/stdin.ts";
import { Failure, usageError } from "../core/base/failure.ts";
import { shellQuote } from "../core/base/text.ts";
import { readCatalog } from "../core/catalog/catalog.ts";
import { nearestProject } from "../core/catalog/nearest_project.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { hostNamed } from "../core/cli/settings.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { nameKey } from "../core/model/command.ts";
import { showPath } from "../core/workspace/workspace.ts";
import { nameIn, requireSafeName } from "../core/write/command_file.ts";
import { permitWrite } from "../core/write/convert.ts";
import { starterCode, starterCommand, usualHost } from "../core/write/starters.ts";
import type { Context } from "./pipeline/context.ts";
import { listCode } from "./pipeline/plugins/inventory.ts";

export async function create({ options, operands: [operand] }: Call, context: Context): Promise<void> {
  const { workspace } = context;
  const { user, mod, tool, host: named = options.from } = options;
  if (!operand) throw usageError("name the new command: slash new NAME");
  if (mod && tool) throw usageError("--mod and --tool do not go together");
  const name = nameIn(operand).replace(/(?<=.)\.(?:md|toml|[jt]s)$/, "");
  requireSafeName(name);
  const catalog = await answer(readCatalog(HOSTS, workspace), context);
  const host = named ? hostNamed(named) : usualHost(catalog, HOSTS, user ? "user" : "project");
  const root = user ? null : await answer(nearestProject(HOSTS, workspace), context);
  const body = options["no-stdin"] ? null : await readPiped(false, (message) => warn(context, message));
  const codeHost = HOSTS.find(({ code }) => code && options[code.starterOption]);
  const starter = codeHost
    ? starterCode(name, body, codeHost, root, workspace)
    : starterCommand(name, body, host, root, workspace);
  const { place, path, text, call } = await answer(starter, context);

  const source = showPath(workspace, place.trustScope, path);
  if (inspectPath(path)) throw new Failure(`${source} is there already`);
  const holder = mod && codeHost &&
    (await listCode({ ...context, hosts: [codeHost] })).commands.find((command) => command.name === name);
  if (holder) throw new Failure(`${holder.file.source} has the id "${name}" already`);
  await answer(permitWrite(path, place, workspace), context);
  if (!context.dryRun) {
    deferSignals();
    writeWhole(path, text, { replace: false });
  }
  if (options.json) printJson({ name, source, path });
  else print(forStdout(path));
  const rival = tool ? undefined : catalog.winners.get(nameKey(name));
  if (rival) note(`${rival.source} has this name too; \`slash show ${shellQuote(name)}\` says which answers`);
  note(`${context.dryRun ? "would write" : "wrote"} ${source}; try \`slash ${call.map(shellQuote).join(" ")}\``);
}
