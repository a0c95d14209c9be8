import { resolve } from "node:path";
import { answer } from "../adapters/answer.ts";
import { inspectPath } from "../adapters/fs/files.ts";
import { forget, remember, rememberedProjects } from "../adapters/fs/trust_store.ts";
import { forStdout, note, print, printJson } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { nearestProject } from "../core/catalog/nearest_project.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { survey } from "../core/workspace/workspace.ts";
import type { Context } from "./pipeline/context.ts";

export async function trust({ options, operands: [folder = "."] }: Call, context: Context): Promise<void> {
  const { workspace } = context;
  if (options.list && options.revoke) throw usageError("--list and --revoke do not go together");
  if (options.list) {
    const projects = rememberedProjects(workspace);
    return options.json ? printJson(projects) : print(forStdout(projects.join("\n")));
  }
  // A project that is gone can still be revoked.
  const found = inspectPath(folder);
  if (found?.kind !== "folder" && !options.revoke) throw usageError(`there is no folder ${folder}`);
  const there = found && await answer(survey({ ...workspace, cwd: found.real }), context);
  const project = there ? await answer(nearestProject(HOSTS, there), context) : resolve(workspace.cwd, folder);
  if (context.dryRun) return note(`would ${options.revoke ? "stop trusting" : "trust"} ${project}`);
  if (options.revoke) {
    return note(`${project} ${await forget(workspace, project) ? "is no longer" : "was not"} trusted`);
  }
  await remember(workspace, project);
  note(`${project} is now trusted`);
}
