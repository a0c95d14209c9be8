import { isRecord } from "../../../../core/base/is_record.ts";
import { MAIN_CONVERSATION, type ToolCaller } from "../../../../core/model/plugin_protocol.ts";
import { type Owner, ownHost } from "../registry.ts";
import { schemaOf } from "../schema.ts";
import { asText, cannotAsk, requireFunction, textOfContent } from "../values.ts";
import { requireFree } from "./commands.ts";
import { contextOf } from "./context.ts";
import { drawPanels } from "./panels.ts";

export const PERMISSION_HOOK = "permission";

/** Throws unless every permission lets the tool run. A user who typed the call has answered "ask" already. */
async function requirePermission(
  owner: Owner,
  toolName: string,
  caller: ToolCaller,
  context: Record<string, unknown>,
): Promise<void> {
  const { cwd, agent } = owner.registry.surroundings;
  const { args, toolCallId } = context;
  const event = {
    toolName,
    args,
    toolCallId,
    agentId: agent,
    conversationId: MAIN_CONVERSATION,
    cwd,
    workingDirectory: cwd,
    permissionMode: null,
  };
  for (const { owner: { file }, value: check } of ownHost(owner).hooks.all(PERMISSION_HOOK)) {
    for (const phase of ["approval", "execution"]) {
      const { decision, reason } = Object(await check({ ...event, phase }, context));
      if (decision === "deny") throw new Error(`${file.source} denies it${reason ? `: ${reason}` : ""}`);
      const asks = decision === "ask" || decision === "alwaysAsk";
      if (asks && caller !== "user") throw cannotAsk(reason ? `${file.source} (${reason})` : file.source);
    }
  }
}

function textOfResult(result: unknown): string {
  const { content, output, status, isError, success } = isRecord(result)
    ? result
    : { content: result } as Record<string, unknown>;
  const isParts = !Array.isArray(content) || content.some((part) => isRecord(part) && part.type === "text");
  const text = (isParts ? textOfContent(content) : null) ?? asText(output ?? result);
  if (status === "error" || isError === true || success === false) throw new Error(text);
  return text;
}

export function registerTool(owner: Owner, written: Record<string, unknown>): () => void {
  const { tools } = ownHost(owner);
  const name = requireFree(owner, tools, "tool name", written.name, /^[a-zA-Z0-9_-]{1,64}$/, written);
  const run = requireFunction(written.run, `run of the tool "${name}"`);
  return tools.add(owner, name, {
    name,
    path: [name],
    description: String(written.description),
    input: schemaOf(written.parameters),
    output: null,
    codemode: true,
    isEdit: tools.current().has(name),
    async run(args, { signal, progress, caller }) {
      const context = {
        ...contextOf(owner.registry),
        args,
        signal,
        toolCallId: crypto.randomUUID(),
        secret: (variable: string) => Promise.resolve(Deno.env.get(variable) ?? null),
        onOutput: (text: string) => progress({ kind: "note", text: text.trimEnd() }),
      };
      await requirePermission(owner, name, caller, context);
      try {
        const text = textOfResult(await run.call(written, context));
        return { text, value: text };
      } finally {
        drawPanels(owner);
      }
    },
  });
}
