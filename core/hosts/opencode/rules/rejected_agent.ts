import { isRecord } from "../../../base/is_record.ts";
import { locate } from "../../../formats/fields.ts";
import type { HostRule } from "../../../model/host.ts";

const COLOR = /^(?:#[\da-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;
const MODE = /^(?:primary|subagent|all)$/;

const isFlag = (value: unknown) => typeof value === "boolean";

/** Each key that OpenCode is strict about, the form of its value in words, and the test for that form. */
const FORMS: readonly [string, string, (value: unknown) => boolean][] = [
  ["tools", 'a map such as "{ write: false }"', (value) => isRecord(value) && Object.values(value).every(isFlag)],
  ["color", 'a colour such as "#008080", in quotes', (value) => COLOR.test(String(value))],
  ["mode", "primary, subagent or all", (value) => MODE.test(String(value))],
  ["temperature", "a number", (value) => !Number.isNaN(Number(String(value)))],
];

export const STRICT_KEYS = FORMS.map(([key]) => key);

export const rejectedAgent: HostRule = {
  id: "rejected-agent",
  severity: "error",
  doc: {
    summary: "a value in an agent's file that stops every command in OpenCode 1",
    why: "OpenCode 1 does not start while any agent has such a value. Agents that were written for Claude Code " +
      "often have one.",
    faulty: { ".opencode/agents/critic.md": "---\ntools: Read, Grep\n---\nBe strict.\n" },
    fixed: { ".opencode/agents/critic.md": "---\ntools: { write: false }\n---\nBe strict.\n" },
  },
  checkAgent({ fields }) {
    return FORMS.filter(([key, , fits]) => key in fields.values && !fits(fields.values[key])).map(([key, form]) => ({
      at: locate(fields, key),
      message: `OpenCode 1 runs no command while an agent has this value of "${key}"`,
      fix: `make it ${form}, or remove the key`,
    }));
  },
};
