import { resolve } from "node:path";
import { answer } from "../adapters/answer.ts";
import { inspectPath } from "../adapters/fs/files.ts";
import { forget, remember, rememberedProjects } from "../adapters/fs/trust_store.ts";
import { forStdout, note, print, printJson } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { nearestProject } from "../core/catalog/nearest_project.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { findWorkspace } from "../core/workspace/workspace.ts";
import type { Context } from "./pipeline/context.ts";

/** The project that a folder belongs to. A folder that is gone is taken as it is, so that its trust can be revoked. */
async function projectAt(folder: string, context: Context): Promise<string> {
  const info = inspectPath(folder);
  if (!info) return resolve(context.workspace.cwd, folder);
  const workspace = await answer(findWorkspace({ ...context.workspace, cwd: info.real }), context);
  return await answer(nearestProject(HOSTS, workspace), context);
}

async function grant(folder: string, context: Context): Promise<void> {
  if (inspectPath(folder)?.kind !== "folder") throw usageError(`there is no folder ${folder}`);
  const project = await projectAt(folder, context);
  if (context.dryRun) return note(`would trust ${project}`);
  await remember(context.workspace, project);
  note(`${project} is now trusted`);
}

async function revoke(folder: string, context: Context): Promise<void> {
  const project = await projectAt(folder, context);
  if (context.dryRun) return note(`would stop trusting ${project}`);
  const wasTrusted = await forget(context.workspace, project);
  note(`${project} ${wasTrusted ? "is no longer" : "was not"} trusted`);
}

function listTrusted(options: Call["options"], context: Context): void {
  const projects = rememberedProjects(context.workspace);
  if (options.json) printJson(projects);
  else print(forStdout(projects.join("\n")));
}

/** `slash trust` grants trust to a project, revokes it, or lists the projects that have it. */
export async function trust({ options, operands: [folder = "."] }: Call, context: Context): Promise<void> {
  if (options.list && options.revoke) throw usageError("--list and --revoke do not go together");
  if (options.list) listTrusted(options, context);
  else if (options.revoke) await revoke(folder, context);
  else await grant(folder, context);
}
