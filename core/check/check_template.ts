import type { Asking } from "../base/questions.ts";
import { tryReference } from "../expand/plan_reference.ts";
import type { Entry } from "../model/entry.ts";
import type { Finding } from "../model/finding.ts";
import {
  type Block,
  blocksOf,
  isFixed,
  placeholdersOf,
  referencesOf,
  shellPlaceholdersOf,
  type Template,
} from "../template/template.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { checkMangledText, checkShellArguments, findingAt } from "./check_host_reading.ts";

const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/g;
// What an author left to fill in: `<hole>`, a `{hole}` that is no syntax of the shell's, git's or gh's, or a mere word.
const ANGLE_HOLE = /(?<!<)<[a-z][\w -]{0,40}(?<! |\d)>/i;
const BRACE_HOLE = /(?<![$@%^{'\w])\{(?!owner\}|repo\}|branch\}|print\})[a-z][a-z_-]{2,40}\}/;
const ONLY_A_WORD = /^(?:(?:your |shell |bash )?command|cmd|\.\.\.|…)$/;

function checkBlock(template: Template, block: Block): Finding[] {
  const findings: Finding[] = [];
  const { placeholder, evaluator } =
    shellPlaceholdersOf(block).find((hole) => hole.evaluator && hole.placeholder.slot.kind !== "value") ?? {};
  const own = block.argumentUses.find((use) => use.evaluator);
  const evaluated = placeholder ?? own;
  if (evaluated) {
    const message = `${evaluator ?? own?.evaluator} takes the argument as code`;
    findings.push(
      findingAt(
        template,
        evaluated,
        "evaluated-argument",
        message,
        `hand it over as data, as in sh -c '… "$1"' sh "$1"`,
      ),
    );
  }
  const { raw, at } = block.command;
  const blanked = raw.replace(QUOTED, (quoted) => " ".repeat(quoted.length));
  const hole = (raw.includes("<<") ? null : ANGLE_HOLE.exec(blanked)) ?? BRACE_HOLE.exec(raw) ?? ONLY_A_WORD.exec(raw);
  if (hole) {
    const message = `this block looks like an example, but it runs, with "${hole[0]}" as it stands`;
    findings.push(
      findingAt(
        template,
        { at: at + hole.index, raw: hole[0] },
        "example-block",
        message,
        "drop the ! to make it text",
      ),
    );
  }
  return findings;
}

function checkPositions(template: Template, { host: { writer } }: Entry): Finding[] {
  const placeholders = placeholdersOf(template.nodes);
  const byIndex = new Map(
    placeholders.toReversed().flatMap((each) => each.slot.kind === "position" ? [[each.slot.index, each]] : []),
  );
  const findings: Finding[] = [];
  const [first, spell] = [byIndex.get(0), writer.positions?.[0]];
  if (first?.digit === 1 && spell?.(0) === "$0") {
    const message = "slash takes $1 for the first argument here, but this host counts from $0 and gives it the second";
    findings.push(
      findingAt(template, first, "counts-from-one", message, "lower each number by one, or use $ARGUMENTS"),
    );
  }
  const argumentUses = blocksOf(template.nodes).flatMap((block) => block.argumentUses);
  if (placeholders.some(({ slot }) => slot.kind === "all") || argumentUses.some(({ index }) => index === null)) {
    return findings;
  }
  const used = new Set([...byIndex.keys(), ...argumentUses.map(({ index }) => index)]);
  for (const [index, placeholder] of byIndex) {
    if (index === 0 || used.has(index - 1)) continue;
    const message = `${placeholder.raw} is used but the argument before it is not, so that word is lost`;
    findings.push(
      findingAt(
        template,
        placeholder,
        "position-gap",
        message,
        `number the placeholders in a row; a price is \\${placeholder.raw}`,
      ),
    );
  }
  return findings;
}

function bracedArguments(template: Template, { host: { writer } }: Entry): Finding[] {
  const inBlocks = new Set(blocksOf(template.nodes).flatMap(({ argumentUses }) => argumentUses.map(({ at }) => at)));
  const matches = [...template.text.matchAll(/(?<!\\)\$\{ARGUMENTS(?:\}|:[-+=])/g)].filter(({ index }) =>
    !inBlocks.has(index)
  );
  return matches.map(({ 0: raw, index: at }) =>
    findingAt(
      template,
      { at, raw },
      "braced-arguments",
      "outside a shell block, ${ARGUMENTS} is plain text",
      `write ${writer.all}`,
    )
  );
}

function* missingReferences(template: Template, entry: Entry, workspace: Workspace): Asking<Finding[]> {
  const findings: Finding[] = [];
  const scripts = blocksOf(template.nodes).map(({ raw }) => raw).filter((raw) => />|\btee\b| -o /.test(raw)).slice(
    0,
    100,
  );
  const seen = new Set<string>();
  for (const reference of referencesOf(template).filter(isFixed)) {
    const mayBeWritten = scripts.some((script) => script.includes(reference.raw.replace(/^@[[{"]?|[\]}"]$/g, "")));
    const isIllustration = /\b(?:example|e\.g\.)[:,]? *$/i.test(
      template.text.slice(Math.max(0, reference.at - 12), reference.at),
    );
    if (seen.has(reference.raw) || mayBeWritten || isIllustration) continue;
    seen.add(reference.raw);
    const [warning] = (yield* tryReference(reference, template, entry.trustScope, workspace)).warnings;
    if (warning) {
      findings.push(
        findingAt(
          template,
          reference,
          "missing-reference",
          warning,
          "correct the path, or put it in backticks if it is no reference",
        ),
      );
    }
  }
  return findings;
}

export function* checkTemplate(template: Template, entry: Entry, workspace: Workspace): Asking<Finding[]> {
  return [
    ...checkMangledText(template, entry.host),
    ...checkShellArguments(template, entry.host),
    ...blocksOf(template.nodes).flatMap((block) => checkBlock(template, block)),
    ...checkPositions(template, entry),
    ...bracedArguments(template, entry),
    ...yield* missingReferences(template, entry, workspace),
  ];
}
