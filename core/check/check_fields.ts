import type { Asking } from "../ask.ts";
import type { Entry } from "../catalog/entry.ts";
import type { Command } from "../command.ts";
import { asFailure } from "../failure.ts";
import { type Fields, locate } from "../formats/fields.ts";
import { yaml } from "../formats/libraries.ts";
import type { Habits } from "../habits.ts";
import { editDistance } from "../nearest.ts";
import type { World } from "../world.ts";
import type { Finding } from "./finding.ts";

/** Real words that happen to be one letter from a key. */
const OTHER_KEYS = /^(?:mode|agents|models|names|tool|version|title|tags|type|date|note)$/;

function misspeltKeys(fields: Fields, { keys }: Habits): Finding[] {
  return Object.keys(fields.values).filter((key) => !keys.includes(key) && !OTHER_KEYS.test(key) && key.length < 40)
    .flatMap((key) => {
      const isNear = (known: string) => editDistance(key.toLowerCase(), known) <= (known.length > 7 ? 2 : 1);
      const meant = keys.find((known) => !(known in fields.values) && isNear(known));
      if (!meant) return [];
      const message = `the key "${key}" has no effect`;
      return [{ rule: "misspelt-key", at: locate(fields, key), length: key.length, message, fix: `write "${meant}"` }];
    });
}

function* rejectedHeader({ definition: { fields, header }, host: { habits } }: Entry): Asking<Finding[]> {
  if (!fields || !header || !habits.yaml) return [];
  // The stand-in has the value's length, so that offsets hold.
  const forgive = (line: string, key: string, value: string) =>
    value.includes(":") ? key + "x".repeat(value.length) : line;
  const text = habits.yaml === "strict"
    ? header.text
    : header.text.replace(/^([a-z_]\w*:[ \t]+)([^"'\s].*)$/gim, forgive);
  try {
    (yield* yaml()).parseYaml(text, fields.file, header.offset);
    return [];
  } catch (error) {
    const { at, reason } = asFailure(error);
    const message = `${habits.title} cannot read this front matter (${reason})`;
    return [{ rule: "host-rejects", at: at!, message, fix: "put the value in quotes, and give each key once" }];
  }
}

/** Checks a command's keys. */
export function* checkFields(entry: Entry): Asking<Finding[]> {
  const { definition: { fields }, host: { habits } } = entry;
  if (!fields) return [];
  const at = locate(fields);
  const missing = (habits.required ?? []).filter((key) => !fields.values[key]).map((key): Finding => ({
    rule: "missing-field",
    at,
    message: `${habits.title} needs "${key}"`,
    fix: `add "${key}: …"`,
  }));
  const bom: Finding[] = habits.rejectsBom && fields.file.hadBom
    ? [{
      rule: "host-rejects",
      at,
      message: `${habits.title} skips a file that starts with a BOM`,
      fix: "save it as UTF-8 without one",
    }]
    : [];
  return [...bom, ...missing, ...misspeltKeys(fields, habits), ...yield* rejectedHeader(entry)];
}

/** `isKnown` says whether a host has an agent. */
export function* checkRouting(
  { definition: { fields }, host }: Entry,
  { agent, model }: Command,
  isKnown: (agent: string) => Asking<boolean>,
): Asking<Finding[]> {
  const findings: Finding[] = [];
  const { title, model: rule } = host.habits;
  if (fields && agent && host.agent && !(yield* isKnown(agent))) {
    const fix = "correct the name or define the agent, unless a plugin adds it";
    findings.push({
      rule: "unknown-agent",
      at: locate(fields, "agent"),
      length: 5,
      message: `no file defines the agent "${agent}"`,
      fix,
    });
  }
  if (fields && model && rule && !rule.pattern.test(model)) {
    const message = `${title} does not know a model by a name like "${model}"`;
    findings.push({
      rule: "malformed-model",
      at: locate(fields, "model"),
      length: 5,
      message,
      fix: `write it as ${rule.form}`,
    });
  }
  return findings;
}

/** Looks each agent up once. */
export function agentsKnown(world: World): (entry: Entry) => (agent: string) => Asking<boolean> {
  const known = new Map<string, boolean>();
  return ({ host }) =>
    function* (agent) {
      const key = `${host.id} ${agent}`;
      if (!known.has(key)) known.set(key, (yield* host.agent!(agent, world)) !== null);
      return known.get(key)!;
    };
}
