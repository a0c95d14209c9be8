import { answer } from "../adapters/answer.ts";
import { listCode } from "../adapters/code/inventory.ts";
import { type Context, warn } from "../adapters/context.ts";
import { deferSignals } from "../adapters/exit.ts";
import { inspectPath } from "../adapters/files.ts";
import { readPiped } from "../adapters/stdin.ts";
import { forStdout, note, print, printJson } from "../adapters/terminal.ts";
import { writeWhole } from "../adapters/write_file.ts";
import { readCatalog } from "../core/catalog/catalog.ts";
import { nearestProject } from "../core/catalog/nearest_project.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { hostNamed } from "../core/cli/settings.ts";
import { nameKey } from "../core/command.ts";
import { nameIn, requireSafeName } from "../core/convert/command_file.ts";
import { permitWrite } from "../core/convert/convert.ts";
import { Failure, wrongCall } from "../core/failure.ts";
import { letta } from "../core/hosts/letta.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { starterCommand, starterMod, starterTool, usualHost } from "../core/starters.ts";
import { shellQuote } from "../core/text.ts";
import { showPath } from "../core/world.ts";

export async function create({ options, operands: [operand] }: Call, context: Context): Promise<void> {
  const { world } = context;
  const { user, mod, tool, host: named = options.from } = options;
  if (!operand) throw wrongCall("name the new command: slash new NAME");
  if (mod && tool) throw wrongCall("--mod and --tool do not go together");
  const name = nameIn(operand).replace(/(?<=.)\.(?:md|toml|[jt]s)$/, "");
  requireSafeName(name);
  const catalog = await answer(readCatalog(HOSTS, world), context);
  const host = named ? hostNamed(named) : usualHost(catalog, user ? "user" : "project");
  const root = user ? null : await answer(nearestProject(world), context);
  const body = options["no-stdin"] ? null : await readPiped(false, (message) => warn(context, message));
  const starter = mod
    ? starterMod(name, body, world)
    : tool
    ? starterTool(name, body, root, world)
    : starterCommand(name, body, host, root, world);
  const { place, path, text, call } = await answer(starter, context);

  const source = showPath(world, place.ground, path);
  if (inspectPath(path)) throw new Failure(`${source} is there already`);
  const holder = mod &&
    (await listCode({ ...context, hosts: [letta] })).commands.find((command) => command.name === name);
  if (holder) throw new Failure(`${holder.file.source} has the id "${name}" already`);
  await answer(permitWrite(path, place), context);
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
