import { asFailure } from "../base/failure.ts";
import type { Asking } from "../base/questions.ts";
import { oneLine } from "../base/text.ts";
import { GENERATED_MARK } from "../catalog/generated.ts";
import { agentsKnown, checkRouting } from "../check/check_fields.ts";
import { checkMangledText, checkShellArguments } from "../check/check_host_reading.ts";
import { route } from "../expand/route.ts";
import { type Command, nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import type { Metadata } from "../model/writer_spec.ts";
import { placeholdersOf } from "../template/template.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";
import { commandFile, fileFor } from "./command_file.ts";
import { fingerprintOf, hasOwnFiles, type Part, partsOf, withoutLonePosition } from "./meaning.ts";
import { joinStretches, printParts } from "./print_template.ts";

export interface Converted {
  readonly path: string;
  readonly source: string;
  readonly text: string;
  /** Where it would not mean the same. With none, it makes the same plan as the original. */
  readonly losses: readonly string[];
  /** What its new users should know, though the plan is the same. */
  readonly notes: readonly string[];
}

/** A candidate for the copy, as slash reads it back. */
interface Draft {
  readonly text: string;
  readonly entry: Entry;
  readonly command: Command | null;
  readonly parts: readonly Part[];
}

type Drafter = (template: string) => Asking<Draft>;

function drafter(original: Entry, metadata: Metadata, host: Host, place: Place, workspace: Workspace): Drafter {
  const { path, name } = fileFor(metadata.name, place);
  const { trustScope } = place;
  const source = showPath(workspace, trustScope, path);
  return function* (template) {
    const text = yield* commandFile(host, metadata, template, {
      text: `${GENERATED_MARK} from ${oneLine(original.source)}\n`,
      keys: [],
    });
    const { definitions: [definition] } = yield* place.read({ path, source, trustScope, text }, name, workspace);
    const entry = { ...original, definition: definition!, host, trustScope, path, source };
    try {
      const command = yield* entry.definition.open();
      return { text, entry, command, parts: yield* partsOf(command.template, entry, workspace) };
    } catch (error) {
      // This throws again what is a fault of slash's own.
      asFailure(error);
      return { text, entry, command: null, parts: [] };
    }
  };
}

/** Escapes the literal text that the target takes for more than text. Escaping one `$1` can unmask another, so it repeats. */
function* escapedDraft(printed: ReturnType<typeof joinStretches>, draft: Drafter): Asking<Draft> {
  const { text, isLiteral } = printed;
  const lead = text.length - text.trimStart().length;
  let escapes: number[] = [];
  for (let round = 0;; round++) {
    const template = escapes.reduceRight((rest, at) => `${rest.slice(0, at)}\\${rest.slice(at)}`, text);
    const drafted = yield* draft(template.trim());
    const spans = drafted.parts.flatMap((part): { at: number }[] =>
      part.kind === "text" ? [] : part.kind === "block" ? [part, ...placeholdersOf([part])] : [part]
    );
    const unescaped = (at: number) => at - escapes.filter((escape, index) => escape + index < at).length;
    const further = spans.map(({ at }) => unescaped(at + lead)).filter((at) => isLiteral(at) && !escapes.includes(at));
    if (!further.length || round === 3 || further.length + escapes.length > 500) return drafted;
    escapes = [...escapes, ...further].sort((a, b) => a - b);
  }
}

function hasDefault({ template: { nodes: [first] } }: Command): boolean {
  return first?.kind === "placeholder" && first.slot.kind === "all" && Boolean(first.unfilled);
}

function* ownLosses(entry: Entry, command: Command): Asking<string[]> {
  const { title } = entry.host;
  const [first] = command.template.nodes;
  const subscribers = command.subscribers ? yield* command.subscribers() : [];
  return [
    first?.kind === "handlebars" && `its Handlebars means something only in ${title}`,
    hasDefault(command) && `only ${title} has a default that arguments replace`,
    subscribers.length > 0 && `only ${title} sends it to the agents that subscribe to it`,
    (yield* hasOwnFiles(command.template, entry)) && "the other files in its skill's folder would stay behind",
  ].filter((loss) => loss !== false);
}

/** Prints a command for another host, then reads the result back as that host's to see what was lost. */
export function* convertCommand(entry: Entry, host: Host, place: Place, workspace: Workspace): Asking<Converted> {
  const { name, description, hint, fields } = entry.definition;
  const { title } = host;
  const command = yield* entry.definition.open();
  const { routing } = yield* route(command, entry.host, {}, workspace);
  const draft = drafter(entry, { name, description, hint, ...routing }, host, place, workspace);
  const own = yield* ownLosses(entry, command);
  const meant: Part[] = hasDefault(command)
    ? [{ kind: "text", text: command.template.text }]
    : yield* partsOf(command.template, entry, workspace);
  const parts = host.writer.positions ? meant : withoutLonePosition(meant);

  let [copy, lost]: [Draft | null, readonly string[]] = [null, []];
  const isExact = () => fingerprintOf(copy!.parts) === fingerprintOf(parts);
  for (let variant = 0; !copy || (!isExact() && variant < (host.writer.positions?.length ?? 0)); variant++) {
    const { stretches, losses } = printParts(parts, host, variant);
    [copy, lost] = [yield* escapedDraft(joinStretches(stretches, host), draft), losses];
  }

  const losses = [...own, ...lost];
  const notes: string[] = [];
  if (!losses.length && !isExact()) losses.push(`${title} has no exact way to write its template`);
  if (nameKey(copy.entry.definition.name) !== nameKey(name)) {
    losses.push(`${title} would call it /${copy.entry.definition.name}`);
  }
  if (copy.command) {
    const copied = (yield* route(copy.command, host, {}, workspace)).routing;
    for (const key of (["agent", "model", "subtask"] as const).filter((key) => copied[key] !== routing[key])) {
      losses.push(`${title} cannot be given this ${key}${key === "subtask" ? "" : ` (${routing[key] ?? "none"})`}`);
    }
    const { template } = copy.command;
    const shell = entry.host.native.shellArguments === host.native.shellArguments
      ? []
      : checkShellArguments(template, host);
    const mangled = [
      ...checkMangledText(template, host),
      ...shell.filter(({ rule }) => rule === "quoted-argument"),
    ];
    losses.push(...mangled.slice(0, 1).map(({ message }) => message));
    const routed = yield* checkRouting(copy.entry, copy.command, agentsKnown(workspace)(copy.entry));
    notes.push(
      ...[...shell.filter(({ rule }) => rule === "pasted-argument").slice(0, 1), ...routed].map(({ message }) =>
        message
      ),
    );
  }
  const carried =
    /^(name|description|template|prompt|value|agent|mode|model|variant|subtask|subagent|context|arguments|argument.hint)$/;
  const dropped = Object.keys(fields?.values ?? {}).filter((key) => !carried.test(key));
  if (hint && !copy.entry.definition.hint) dropped.push("argument-hint");
  if (dropped.length) notes.push(`the copy goes without ${dropped.join(", ")}`);
  return { path: copy.entry.path, source: copy.entry.source, text: copy.text, losses, notes };
}
