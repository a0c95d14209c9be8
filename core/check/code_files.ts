// Checks mods and plugins by reading them. None of their code runs.
import { asFailure } from "../base/failure.ts";
import { isInside } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { type SourceFile, startOfLine } from "../base/source.ts";
import { findEntry } from "../catalog/find_entry.ts";
import { nameKey } from "../model/command.ts";
import { type Finding, findingsOf } from "../model/finding.ts";
import type { CodeFile } from "../model/code/plugin_protocol.ts";
import { codeFilesOf } from "../plugins/code_files.ts";
import { commandIdsIn } from "../plugins/command_ids.ts";
import type { SyntaxFault } from "../plugins/script.ts";
import { readSource } from "../workspace/read_source.ts";
import { addFindings, type CheckRun } from "./check_path.ts";
import { shadowed } from "./rules/shadowed.ts";
import { unreadable } from "./rules/unreadable.ts";

/** Finds the first syntax error in a file of code. */
export type FindSyntaxFault = (file: SourceFile) => Asking<SyntaxFault | null>;

/** What one call of `check` covers: these paths, or with none the hand-placed files, and perhaps what is installed. */
interface CodeScope {
  readonly paths: readonly string[];
  readonly withInstalled?: boolean;
}

function isCovered({ path, origin }: CodeFile, { paths, withInstalled }: CodeScope): boolean {
  if (paths.length) return paths.some((top) => isInside(top, path));
  return withInstalled || !origin || origin.kind === "hand-placed";
}

/** A command in a file beats one in code, so such a command of a mod's can never be called. */
function* hiddenCommands(file: SourceFile, { hosts, workspace, catalog }: CheckRun): Asking<Finding[]> {
  const findings: Finding[] = [];
  for (const { id, offset } of commandIdsIn(file.text)) {
    const entry = catalog ? catalog.winners.get(nameKey(id)) : (yield* findEntry(id, hosts, workspace)).entry;
    if (!entry || entry.generated) continue;
    const message = `/${id} is shadowed by ${entry.source}`;
    const at = { file, offset, length: id.length };
    findings.push(...findingsOf(shadowed, [{ at, message, fix: "rename or remove one of them" }]));
  }
  return findings;
}

function* checkFile(code: CodeFile, run: CheckRun, findSyntaxFault: FindSyntaxFault): Asking<Finding[]> {
  const found = yield* inspect(code.path);
  if (found?.kind !== "file") return [];
  // A link in a project may lead to any file of the user's, and a finding would quote a line of that file.
  if (code.trustScope.kind === "project" && !isInside(code.trustScope.project, found.real)) return [];
  run.claimed.paths.add(found.real);
  const fix = "mend this; until then the file is left out, with all its commands and tools";
  let file: SourceFile;
  try {
    file = yield* readSource(run.workspace, code.trustScope, code.path, found);
  } catch (error) {
    const at = { file: { source: code.source, text: "" }, offset: 0 };
    return findingsOf(unreadable, [{ at, message: asFailure(error).reason, fix }]);
  }
  const fault = yield* findSyntaxFault(file);
  if (!fault) return code.api === "mod" ? yield* hiddenCommands(file, run) : [];
  const at = { file, offset: startOfLine(file.text, fault.line) + fault.column };
  return findingsOf(unreadable, [{ at, message: `syntax error: ${fault.reason}`, fix }]);
}

/** Adds the findings about mods and plugins to a run of `slash check`. */
export function* checkCodeFiles(run: CheckRun, scope: CodeScope, findSyntaxFault: FindSyntaxFault): Asking<void> {
  const { files, withheld } = yield* codeFilesOf(run.hosts, run.workspace);
  const byPath = new Map([...files, ...withheld].map((file) => [file.path, file]));
  for (const file of byPath.values()) {
    if (isCovered(file, scope)) addFindings(yield* checkFile(file, run, findSyntaxFault), run);
  }
}
