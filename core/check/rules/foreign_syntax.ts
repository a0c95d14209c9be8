import type { Span } from "../../base/located_text.ts";
import { oneLine } from "../../base/text.ts";
import { hasCommonExtension } from "../../expand/references/file_extensions.ts";
import type { Entry } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import type { WriterSpec } from "../../model/writer_spec.ts";
import type { Rule } from "../rule.ts";
import { StraySyntax, writerOf } from "../shared/stray_syntax.ts";
import { matchesExcept } from "../shared/template_queries.ts";

export const foreignSyntax: Rule = {
  id: "foreign-syntax",
  severity: "warning",
  doc: {
    summary: "a placeholder, shell block or reference that is written for another host",
    why: "Each host has its own syntax, and takes that of the others for plain text. The model then gets the " +
      "placeholder and not the arguments, or the command and not its output. A text that only talks about such " +
      "syntax is passed over.",
    faulty: { ".gemini/commands/build.toml": 'prompt = "Build $ARGUMENTS."' },
    fixed: { ".gemini/commands/build.toml": 'prompt = "Build {{args}}."' },
  },
  checkCommand({ entry, command: { template }, hosts }) {
    if (isForAnyHost(entry)) return [];
    const own = writerOf(entry, hosts);
    const found = foreignSpellings(own, hosts).flatMap((spelling) => {
      const spans = matchesExcept(template.text, spelling.pattern, []);
      return spans.length ? [{ spelling, spans }] : [];
    });
    if (!found.length) return [];

    const stray = new StraySyntax(template, entry.definition.isSkill ?? false);
    // One finding for each spelling is enough, since one search and replace mends them all.
    return found.flatMap(({ spelling: { construct }, spans }) => {
      const span = spans.find((each) => construct.isMeant(each, stray));
      if (!span) return [];
      const replacement = construct.spell(own, construct.sample);
      const place = entry.definition.isSkill ? `a skill of ${entry.host.title}` : entry.host.title;
      return [{
        at: template.locate(span),
        message: `${oneLine(span.raw, LONGEST_QUOTE)} is another host's syntax, and is plain text in ${place}`,
        fix: replacement ? `write ${replacement}` : construct.otherwise(own),
      }];
    });
  },
};

const LONGEST_QUOTE = 40;
/** Stands for the part of a spelling that varies, such as the command of a block. */
const VARYING_PART = "\0";

/** One thing that a template can express, which each host spells in its own way. */
interface Construct {
  /** A host's spelling, if it has one. */
  spell(writer: WriterSpec, inner: string): string | undefined;
  /** What a suggestion shows for the part that varies. */
  readonly sample: string;
  /** Patterns for what must stand before and after the spelling. */
  readonly before?: string;
  readonly after?: string;
  isMeant(span: Span, stray: StraySyntax): boolean;
  /** The fix in a host that cannot express the construct. */
  otherwise(writer: WriterSpec): string;
}

const isUsedInProse = (span: Span, stray: StraySyntax) => stray.isUsedInProse(span);
const useAllArguments = ({ all }: WriterSpec) =>
  all ? `write ${all}, which gives all the arguments` : "leave it out, since the arguments are added after the text";

const CONSTRUCTS: readonly Construct[] = [
  {
    spell: ({ all }) => all,
    sample: "",
    after: "(?!\\w)",
    isMeant: (span, stray) => stray.isUsedForArguments(span),
    otherwise: useAllArguments,
  },
  {
    // `$1` is the one position that is the same in every host that has any, and it is seldom a price.
    spell: ({ positions }) => positions && "$1",
    sample: "",
    before: "(?<!\\w)",
    after: "(?![\\w/+–-]|[.,]\\d| (?:per|an?|each|to \\$|[mb]illion|trillion)\\b)",
    isMeant: (span, stray) => !stray.takesArguments && stray.isUsedInProse(span),
    otherwise: useAllArguments,
  },
  { spell: ({ named }, name) => named?.(name), sample: "NAME", isMeant: isUsedInProse, otherwise: useAllArguments },
  { spell: ({ root }) => root, sample: "", isMeant: isUsedInProse, otherwise: () => "use a relative path" },
  {
    spell: ({ block }, command) => block?.(command),
    sample: "COMMAND",
    before: "(?<!\\S)",
    isMeant: isUsedInProse,
    otherwise: () => "ask the model to run the command",
  },
  {
    spell: ({ reference }, path) => reference?.(path, null),
    sample: "PATH",
    before: "(?<!\\S)",
    isMeant: (span, stray) => hasCommonExtension(span.raw.slice(0, -1)) && stray.isUsedInProse(span),
    otherwise: () => "ask the model to read the file",
  },
];

interface Spelling {
  readonly construct: Construct;
  readonly pattern: RegExp;
}

/** Working the patterns out again for each of thousands of files would take longer than searching for them. */
const spellingsByHosts = new WeakMap<readonly Host[], Map<WriterSpec, Spelling[]>>();

function escaped(text: string): string {
  return text.replace(/\W/g, "\\$&");
}

/** Null for a spelling that nothing closes, such as `@path` or `$NAME`, since ordinary text is full of those. */
function patternOf(spelling: string, { before = "", after = "" }: Construct): RegExp | null {
  const [opener = "", closer] = spelling.split(VARYING_PART);
  if (closer === "") return null;
  const rest = closer === undefined ? "" : `[^\\n${escaped(closer)}]{1,500}${escaped(closer)}`;
  return new RegExp(before + escaped(opener) + rest + after, "g");
}

function spellingsOf(construct: Construct, own: WriterSpec, hosts: readonly Host[]): Spelling[] {
  const spellings = new Set(hosts.flatMap(({ writer }) => construct.spell(writer, VARYING_PART) ?? []));
  spellings.delete(construct.spell(own, VARYING_PART) ?? "");
  const patterns = [...spellings].flatMap((spelling) => patternOf(spelling, construct) ?? []);
  return patterns.map((pattern) => ({ construct, pattern }));
}

function foreignSpellings(own: WriterSpec, hosts: readonly Host[]): Spelling[] {
  const byWriter = spellingsByHosts.get(hosts) ?? new Map<WriterSpec, Spelling[]>();
  spellingsByHosts.set(hosts, byWriter);
  const spellings = byWriter.get(own) ?? CONSTRUCTS.flatMap((construct) => spellingsOf(construct, own, hosts));
  byWriter.set(own, spellings);
  return spellings;
}

/** A skill that lies in no host's folder may be meant for any of them. */
function isForAnyHost({ host, path }: Entry): boolean {
  return host.isFormatOnly === true && !path.split(/[\\/]/).some((name) => host.hiddenFolders.includes(name));
}
