import { Failure } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import type { Environment } from "../../workspace/workspace.ts";

const VARIABLE = "OPENCODE_PERMISSION";

function inheritedPermissions(inherited?: Environment["env"]): Record<string, unknown> {
  try {
    return { ...JSON.parse(inherited?.(VARIABLE) || "{}") };
  } catch {
    throw new Failure(`${VARIABLE} is not JSON, so slash cannot add the skill's folder to it`);
  }
}

/** The variables that let OpenCode 1 into folders outside the project, which a headless run would be refused. */
export function allowingFolders(folders: readonly string[], inherited?: Environment["env"]): Record<string, string> {
  if (!folders.length) return {};
  const permissions = inheritedPermissions(inherited);
  const own = permissions.external_directory;
  const rules: Record<string, unknown> = isRecord(own) ? { ...own } : {};
  if (typeof own === "string") rules["*"] = own;
  for (const folder of folders) rules[`${folder}/*`] = "allow";
  return { [VARIABLE]: JSON.stringify({ ...permissions, external_directory: rules }) };
}
