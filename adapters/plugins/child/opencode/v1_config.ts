import { isRecord } from "../../../../core/base/is_record.ts";
import { LIMITS } from "../../../../core/base/limits.ts";
import { paragraphs } from "../../../../core/base/text.ts";
import { type Command, type Owner, ownHost } from "../registry.ts";
import type { Written } from "../values.ts";
import { runHooks, SESSION_ID } from "./hooks.ts";

/** The one configuration that every plugin's `config` hook may edit. */
let config: Written = { command: {}, agent: {}, mcp: {}, provider: {}, permission: {}, tools: {} };
/** Who added each of its commands, and how to take that back. */
let added = new Map<string, { owner: Owner; takeBack: () => void }>();

function templateCommand(owner: Owner, name: string, written: Written): Command {
  const agent = Object(Object(config.agent)[String(written.agent)]);
  return {
    name,
    description: typeof written.description === "string" ? written.description : null,
    hint: null,
    seconds: LIMITS.runSeconds,
    template: { model: agent.model, subtask: agent.mode === "subagent" || undefined, ...written },
    async rewrite({ line, prompt }) {
      const output = { parts: [{ type: "text", text: prompt }] };
      await runHooks(
        owner,
        "command.execute.before",
        { command: name, sessionID: SESSION_ID, arguments: line },
        output,
      );
      return paragraphs(...output.parts.map(({ type, text }) => type === "text" ? text : "")).trim();
    },
  };
}

/** Runs a `config` hook on a copy, so that one that throws changes nothing, and registers the commands anew. */
export async function configure(editor: Owner, hook: (config: Written) => unknown): Promise<void> {
  const edited = JSON.parse(JSON.stringify(config));
  await hook(edited);
  const before = added;
  [config, added] = [edited, new Map()];
  for (const { takeBack } of before.values()) takeBack();
  for (const [name, written] of Object.entries(Object(config.command))) {
    if (!isRecord(written) || typeof written.template !== "string") continue;
    const owner = before.get(name)?.owner ?? editor;
    added.set(name, {
      owner,
      takeBack: ownHost(owner).commands.add(owner, name, templateCommand(owner, name, written)),
    });
  }
}
