import { resolve } from "node:path";
import { answer } from "../adapters/answer.ts";
import type { Context } from "../adapters/context.ts";
import { inspectPath } from "../adapters/files.ts";
import { forStdout, note, print, printJson } from "../adapters/terminal.ts";
import { forget, remember, rememberedProjects } from "../adapters/trust_store.ts";
import { nearestProject } from "../core/catalog/nearest_project.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { wrongCall } from "../core/failure.ts";
import { survey } from "../core/world.ts";

export async function trust({ options, operands: [folder = "."] }: Call, context: Context): Promise<void> {
  const { world } = context;
  if (options.list && options.revoke) throw wrongCall("--list and --revoke do not go together");
  if (options.list) {
    const projects = rememberedProjects(world);
    return options.json ? printJson(projects) : print(forStdout(projects.join("\n")));
  }
  // A project that is gone can still be revoked.
  const found = inspectPath(folder);
  if (found?.kind !== "folder" && !options.revoke) throw wrongCall(`there is no folder ${folder}`);
  const there = found && await answer(survey({ ...world, cwd: found.real }), context);
  const project = there ? await answer(nearestProject(there), context) : resolve(world.cwd, folder);
  if (context.dryRun) return note(`would ${options.revoke ? "stop trusting" : "trust"} ${project}`);
  if (options.revoke) return note(`${project} ${await forget(world, project) ? "is no longer" : "was not"} trusted`);
  await remember(world, project);
  note(`${project} is now trusted`);
}
