import { answer } from "../adapters/answer.ts";
import { inspectPath } from "../adapters/fs/files.ts";
import { writeWhole } from "../adapters/fs/write_file.ts";
import { deferSignals } from "../adapters/process/exit.ts";
import { forStdout, note, print, printJson } from "../adapters/terminal/output.ts";
import { readPiped } from "../adapters/terminal/stdin.ts";
import { warn } from "../adapters/terminal/reporter.ts";
import { Failure, usageError } from "../core/base/failure.ts";
import { shellQuote } from "../core/base/text.ts";
import { type Catalog, readCatalog } from "../core/catalog/catalog.ts";
import { nearestProject } from "../core/catalog/nearest_project.ts";
import type { Options } from "../core/cli/parse/options.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { hostNamed } from "../core/cli/parse/settings.ts";
import { Catalogs } from "../core/convert/catalogs.ts";
import { permitWrite } from "../core/convert/destination.ts";
import { HostCommands } from "../core/convert/host_commands.ts";
import { nameIn, requireSafeName } from "../core/convert/names.ts";
import { type Starter, starterCode, starterCommand, usualHost } from "../core/convert/starters.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { nameKey } from "../core/model/command.ts";
import type { Host } from "../core/model/host.ts";
import { showPath } from "../core/workspace/workspace.ts";
import type { Context } from "./pipeline/context.ts";
import { listCode } from "./pipeline/plugins/inventory.ts";

/** People type `slash new review.md` for the command `review`. */
const FILE_SUFFIX = /(?<=.)\.(?:md|toml|[jt]s)$/;

/** The host that `--mod` or `--tool` asks for, if one of them is given. */
function codeHostFor(options: Options): Host | undefined {
  return HOSTS.find(({ code }) => code && options[code.starterOption]);
}

async function makeStarter(name: string, options: Options, catalog: Catalog, context: Context): Promise<Starter> {
  const { workspace } = context;
  const hostId = options.host ?? options.from;
  const host = hostId ? hostNamed(hostId) : usualHost(catalog, HOSTS, options.user ? "user" : "project");
  const root = options.user ? null : await answer(nearestProject(HOSTS, workspace), context);
  const body = options["no-stdin"] ? null : await readPiped(false, context);
  const codeHost = codeHostFor(options);
  if (codeHost) return await answer(starterCode({ name, body, host: codeHost, root }, workspace), context);
  return await answer(starterCommand({ name, body, host, root }, workspace), context);
}

/** A mod chooses its commands' ids in code, so a file with any name may have this one already. */
async function requireUnusedId(id: string, host: Host, context: Context): Promise<void> {
  const { commands } = await listCode({ ...context, hosts: [host] });
  const existing = commands.find(({ name }) => name === id);
  if (existing) throw new Failure(`${existing.file.source} has the id "${id}" already`);
}

/** `slash new` writes a starter command, mod or tool, and never overwrites a file. */
export async function create({ options, operands: [operand] }: Call, context: Context): Promise<void> {
  const { workspace } = context;
  if (!operand) throw usageError("name the new command: slash new NAME");
  if (options.mod && options.tool) throw usageError("--mod and --tool do not go together");
  const name = nameIn(operand).replace(FILE_SUFFIX, "");
  requireSafeName(name);

  const catalog = await answer(readCatalog(HOSTS, workspace), context);
  const { place, path, text, call, command } = await makeStarter(name, options, catalog, context);
  const source = showPath(workspace, place.trustScope, path);
  if (inspectPath(path)) throw new Failure(`${source} is there already`);
  const prospects = command && await answer(
    new HostCommands(command.host, new Catalogs(HOSTS, workspace), workspace).prospectsOf({
      place,
      path,
      source,
      text,
      newName: command.name,
    }),
    context,
  );
  const rival = prospects?.namesakes[0];
  if (rival) throw new Failure(`${rival.source} is there already, and has this name`);
  const codeHost = codeHostFor(options);
  if (options.mod && codeHost) await requireUnusedId(name, codeHost, context);
  await answer(permitWrite(path, place, workspace), context);

  if (!context.dryRun) {
    deferSignals();
    writeWhole(path, text, { replace: false });
  }

  if (options.json) printJson({ name, source, path });
  else print(forStdout(path));
  const namesake = options.tool ? undefined : catalog.winners.get(nameKey(name));
  if (namesake) note(`${namesake.source} has this name too; \`slash show ${shellQuote(name)}\` says which answers`);
  const done = `${context.dryRun ? "would write" : "wrote"} ${source}`;
  if (prospects?.switchedOff) warn(context, prospects.switchedOff);
  note(prospects?.switchedOff ? done : `${done}; try \`slash ${call.map(shellQuote).join(" ")}\``);
}
