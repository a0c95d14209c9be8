import { asFailure } from "../base/failure.ts";
import { editDistance } from "../base/nearest.ts";
import type { Asking } from "../base/questions.ts";
import { hasBom } from "../base/source.ts";
import { type Fields, locate } from "../formats/fields.ts";
import { yaml } from "../formats/libraries.ts";
import type { Command } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Finding } from "../model/finding.ts";
import type { NativeBehaviour } from "../model/native_behaviour.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Real words that happen to be one letter from a key. */
const OTHER_KEYS = /^(?:mode|agents|models|names|tool|version|title|tags|type|date|note)$/;

function misspeltKeys(fields: Fields, { keys }: NativeBehaviour): Finding[] {
  return Object.keys(fields.values).filter((key) => !keys.includes(key) && !OTHER_KEYS.test(key) && key.length < 40)
    .flatMap((key) => {
      const isNear = (known: string) => editDistance(key.toLowerCase(), known) <= (known.length > 7 ? 2 : 1);
      const meant = keys.find((known) => !(known in fields.values) && isNear(known));
      if (!meant) return [];
      const message = `the key "${key}" has no effect`;
      return [{ rule: "misspelt-key", at: locate(fields, key), message, fix: `write "${meant}"` }];
    });
}

function* rejectedHeader({ definition: { fields, header }, host: { title, native } }: Entry): Asking<Finding[]> {
  if (!fields || !header || !native.yaml) return [];
  // The stand-in has the value's length, so that offsets hold.
  const forgive = (line: string, key: string, value: string) =>
    value.includes(":") ? key + "x".repeat(value.length) : line;
  const text = native.yaml === "strict"
    ? header.text
    : header.text.replace(/^([a-z_]\w*:[ \t]+)([^"'\s].*)$/gim, forgive);
  try {
    (yield* yaml()).parseYaml(text, fields.file, header.offset);
    return [];
  } catch (error) {
    const { at, reason } = asFailure(error);
    const message = `${title} cannot read this front matter (${reason})`;
    return [{ rule: "host-rejects", at: at!, message, fix: "put the value in quotes, and give each key once" }];
  }
}

/** Checks a command's keys. */
export function* checkFields(entry: Entry): Asking<Finding[]> {
  const { definition: { fields }, host: { title, native } } = entry;
  if (!fields) return [];
  const at = locate(fields);
  const missing = (native.required ?? []).filter((key) => !fields.values[key]).map((key): Finding => ({
    rule: "missing-field",
    at,
    message: `${title} needs "${key}"`,
    fix: `add "${key}: …"`,
  }));
  const bom: Finding[] = native.rejectsBom && hasBom(fields.file)
    ? [{
      rule: "host-rejects",
      at,
      message: `${title} skips a file that starts with a BOM`,
      fix: "save it as UTF-8 without one",
    }]
    : [];
  return [...bom, ...missing, ...misspeltKeys(fields, native), ...yield* rejectedHeader(entry)];
}

/** `isKnown` says whether a host has an agent. */
export function* checkRouting(
  { definition: { fields }, host }: Entry,
  { agent, model }: Command,
  isKnown: (agent: string) => Asking<boolean>,
): Asking<Finding[]> {
  const findings: Finding[] = [];
  const { title, native: { model: rule } } = host;
  if (fields && agent && host.agent && !(yield* isKnown(agent))) {
    const fix = "correct the name or define the agent, unless a plugin adds it";
    findings.push({
      rule: "unknown-agent",
      at: locate(fields, "agent"),
      message: `no file defines the agent "${agent}"`,
      fix,
    });
  }
  if (fields && model && rule && !rule.pattern.test(model)) {
    const message = `${title} does not know a model by a name like "${model}"`;
    findings.push({
      rule: "malformed-model",
      at: locate(fields, "model"),
      message,
      fix: `write it as ${rule.form}`,
    });
  }
  return findings;
}

/** Looks each agent up once. */
export function agentsKnown(workspace: Workspace): (entry: Entry) => (agent: string) => Asking<boolean> {
  const known = new Map<string, boolean>();
  return ({ host }) =>
    function* (agent) {
      const key = `${host.id} ${agent}`;
      if (!known.has(key)) known.set(key, (yield* host.agent!(agent, workspace)) !== null);
      return known.get(key)!;
    };
}
