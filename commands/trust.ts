import { resolve } from "node:path";
import { answer } from "../adapters/answer.ts";
import { inspectPath } from "../adapters/fs/files.ts";
import { respelt } from "../adapters/fs/real_path.ts";
import { forget, remember, rememberedProjects } from "../adapters/fs/trust_store.ts";
import { forStdout, note, print, printJson } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { nearestProject } from "../core/catalog/nearest_project.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { findWorkspace } from "../core/workspace/workspace.ts";
import { mainCheckoutOf } from "../core/workspace/worktree.ts";
import type { Context } from "./pipeline/context.ts";

/** The project that a folder belongs to. A folder that is gone is taken as it is, so that its trust can be revoked. */
async function projectAt(folder: string, context: Context): Promise<string> {
  const info = inspectPath(folder);
  if (!info) return resolve(context.workspace.cwd, folder);
  const workspace = await answer(findWorkspace({ ...context.workspace, cwd: info.real }), context);
  return await answer(nearestProject(HOSTS, workspace), context);
}

/** The path under which a project's trust is kept. For a linked worktree, that is its main checkout. */
async function holderOfTrust(project: string, context: Context): Promise<string> {
  return await answer(mainCheckoutOf(project, context.workspace.home), context) ?? project;
}

async function grant(folder: string, context: Context): Promise<void> {
  if (inspectPath(folder)?.kind !== "folder") throw usageError(`there is no folder ${folder}`);
  const project = await projectAt(folder, context);
  const holder = await holderOfTrust(project, context);
  const worktrees = holder === project ? "" : `, with all its worktrees, such as ${project}`;
  if (context.dryRun) return note(`would trust ${holder}${worktrees}`);
  await remember(context.workspace, holder);
  note(`${holder} is now trusted${worktrees}`);
}

/** The trusted paths that are checkouts of a project's repository. A worktree may be trusted under its own path. */
async function trustedCheckouts(project: string, context: Context): Promise<string[]> {
  const holder = await holderOfTrust(project, context);
  const checkouts: string[] = [];
  for (const path of rememberedProjects(context.workspace)) {
    if (path === project || await holderOfTrust(respelt(path), context) === holder) checkouts.push(path);
  }
  return checkouts;
}

async function revoke(folder: string, context: Context): Promise<void> {
  const project = await projectAt(folder, context);
  const trusted = await trustedCheckouts(project, context);
  if (!trusted.length) return note(`${project} was not trusted`);
  for (const checkout of trusted) {
    if (!context.dryRun) await forget(context.workspace, checkout);
    note(context.dryRun ? `would stop trusting ${checkout}` : `${checkout} is no longer trusted`);
  }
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
