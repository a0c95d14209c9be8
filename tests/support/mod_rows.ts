// Small mods, and what each of them sees in Letta Code. `tests/hosts/mods.test.ts` holds the rows to the real program,
// and `tests/adapters/runtime/mod_api.test.ts` holds slash and its manual to the rows.

export interface ModRow {
  /** The members of the API that the row is about, as the manual spells them. */
  readonly members: readonly string[];
  /** The body of the mod's `activate`. It may call the functions of `PRELUDE` in `run_mod_rows.ts`. */
  readonly source: string;
  /** The name of the mod's file, if that matters. */
  readonly file?: string;
  /** A line to type. The row then also sees whether the screen `shows` a text, or the agent is sent what it `sends`. */
  readonly line?: string;
  readonly shows?: string;
  readonly sends?: string;
  /** The mod's tools that are called, each with the input `{ text: "given" }`. The row sees how each call ends. */
  readonly calls?: readonly string[];
  /** What the mod sees, in order. */
  readonly sees: readonly unknown[];
  /** What the mod sees in slash instead, and why. */
  readonly inSlash?: { readonly sees: readonly unknown[]; readonly because: string };
  /** How slash differs in a way that the mod cannot see here. */
  readonly unseen?: string;
}

/** A row whose tool returns a value, and the status and text that come of that. */
function result(name: string, returned: string, status: string, text: string): ModRow {
  return {
    members: ["letta.tools.register"],
    source: `tool("${name}", () => (${returned}));`,
    calls: [name],
    sees: [[status, text]],
  };
}

export const MOD_ROWS: Record<string, ModRow> = {
  "capabilities that are there": {
    members: ["letta.capabilities"],
    source: `const { commands, tools, permissions, events, ui } = letta.capabilities;
      see([commands, tools, permissions, events.lifecycle, events.tools, events.turns, ui.panels]);`,
    sees: [[true, true, true, true, true, true, true]],
  },
  "capabilities that need Letta": {
    members: ["letta.capabilities"],
    source: `const { providers, events } = letta.capabilities; see([providers, events.compact, events.llm]);`,
    sees: [[true, true, true]],
    inSlash: { sees: [[false, false, false]], because: "these lie inside the agent" },
  },
  "the members of letta": {
    members: [],
    source: `see(Object.keys(letta).sort().join(" ")); see(Object.keys(letta.ui).sort().join(" "));`,
    sees: [
      "capabilities client commands diagnostics events getClient permissions providers registerProvider signal tools ui unregisterProvider",
      "clearStatus closePanel notify openPanel setStatus setStatuslineRenderer",
    ],
  },
  "the first to load": {
    members: [],
    file: "alpha.js",
    source: `globalThis.first ??= "alpha";`,
    sees: [],
  },
  "the order of loading ignores case": {
    members: [],
    file: "Beta.js",
    source: `globalThis.first ??= "Beta"; see(globalThis.first);`,
    sees: ["alpha"],
  },
  "a command that is malformed": {
    members: ["letta.commands.register"],
    source: `for (const fault of [{ id: "/a" }, { id: "A" }, { description: " " }, { run: 1 }]) {
      see(await fails(() => letta.commands.register({ id: "fine", description: "d", run() {}, ...fault })));
    }`,
    sees: [true, true, true, true],
  },
  "an id that is taken, and given up": {
    members: ["letta.commands.register", "letta.commands.unregister"],
    source: `const add = (more) => letta.commands.register({ id: "twice", description: "d", run() {}, ...more });
      add();
      see(await fails(add));
      add({ override: true })();
      see(await fails(add));
      letta.commands.unregister("twice");
      see(await fails(add));
      see(await fails(() => letta.commands.unregister("No Id")));`,
    sees: [true, false, false, true],
  },
  "a prompt": {
    members: ["letta.commands.register"],
    source: `command("wrapped", () => ({ type: "prompt", content: "Wrapped $1" }));`,
    line: "/wrapped word",
    sends: "<system-reminder>\nWrapped $1\n</system-reminder>",
    sees: [true],
  },
  "an output, and the arguments": {
    members: ["ctx.command", "ctx.args", "ctx.argv", "ctx.rawInput"],
    source: `command("words", (ctx) => {
      see([ctx.command, ctx.args, ctx.argv, ctx.rawInput]);
      return { type: "output", output: "Words were seen" };
    });`,
    line: '/words  one "two three"',
    shows: "Words were seen",
    sees: [["words", 'one "two three"', ["one", "two three"], '/words  one "two three"'], true],
  },
  "an apostrophe and a backslash": {
    members: ["ctx.argv"],
    source: `command("prose", (ctx) => (see(ctx.argv), { type: "output", output: "Prose was seen" }));`,
    line: "/prose don't touch C:\\tmp",
    shows: "Prose was seen",
    sees: [["dont touch C:tmp"], true],
    inSlash: { sees: [["don't", "touch", "C:\\tmp"], true], because: "all of slash's commands split words alike" },
  },
  "a result of no known type": {
    members: ["letta.commands.register"],
    source: `command("odd", () => "text");`,
    line: "/odd",
    shows: "must return",
    sees: [true],
  },
  "a panel": {
    members: ["letta.ui.openPanel", "letta.ui.closePanel"],
    source: `command("pin", () => {
      let text = "old";
      const render = ({ width, row, columns, link, chalk }) =>
        ["Panel", text, ...[width, row, columns, link, chalk].map((tool) => typeof tool)].join(" ");
      const panel = letta.ui.openPanel({ id: "p", render });
      text = "new";
      panel.update();
      see(Object.keys(panel).sort());
      see(letta.ui.closePanel("other") ?? null);
      return { type: "handled" };
    });`,
    line: "/pin",
    shows: "Panel new number function function function function",
    sees: [["close", "update"], null, true],
  },
  "a panel that is malformed": {
    members: ["letta.ui.openPanel", "letta.ui.closePanel"],
    source: `see(Object.keys(letta.ui.openPanel({ id: "p", content: "old" })).sort());
      see(await fails(() => letta.ui.openPanel({ id: " ", render() {} })));
      see(await fails(() => letta.ui.closePanel("")));`,
    sees: [["close", "update"], true, true],
  },
  "a notice": {
    members: ["letta.ui.notify"],
    source: `command("tell", () => (letta.ui.notify("A notice is here"), { type: "handled" }));`,
    line: "/tell",
    shows: "A notice is here",
    sees: [true],
  },
  "diagnostics": {
    members: ["letta.diagnostics.report"],
    source:
      `for (const given of [{ message: "m", severity: "warning" }, "m", { message: " " }, { message: "m", severity: "info" }]) {
      see(await fails(() => letta.diagnostics.report(given)));
    }`,
    sees: [false, true, true, true],
  },
  "what Letta has withdrawn": {
    members: [
      "letta.ui.setStatus",
      "letta.ui.clearStatus",
      "letta.ui.setStatuslineRenderer",
      "letta.getContext",
      "ctx.getContext",
    ],
    source: `for (const name of ["setStatus", "clearStatus", "setStatuslineRenderer"]) see(await fails(letta.ui[name]));
      see(await fails(() => letta.getContext()));
      later(async (ctx) => see(await fails(() => ctx.getContext())));`,
    sees: [false, false, false, true, true],
  },
  "providers": {
    members: ["letta.providers", "letta.registerProvider", "letta.unregisterProvider"],
    source: `const settings = { baseUrl: "http://127.0.0.1:1", api: "openai-completions", apiKey: "none", models: [] };
      see([typeof letta.providers.register("one", settings), typeof letta.registerProvider("two", settings)]);
      see([await fails(() => letta.providers.unregister("one")), await fails(() => letta.unregisterProvider("two"))]);`,
    sees: [["function", "function"], [false, false]],
    unseen: "slash calls no model itself, and says that the provider is left out",
  },
  "the client": {
    members: ["letta.client", "letta.getClient"],
    source: `see([typeof letta.client.agents.list, typeof letta.getClient]);`,
    sees: [["function", "function"]],
    unseen: "a call needs Letta's server, and in slash it rejects",
  },
  "the signal and the disposer": {
    members: ["letta.signal"],
    source: `see(letta.signal.aborted); return () => see(letta.signal.aborted);`,
    sees: [false, true],
  },
  "the folders and the ids": {
    members: ["ctx.cwd", "ctx.workspace", "ctx.agent", "ctx.model", "ctx.sessionId", "ctx.conversation.id"],
    source: `later((ctx) => {
      see([ctx.cwd, ...Object.values(ctx.workspace)].map((path) => path === process.cwd()));
      see([typeof ctx.agent.id, ctx.model.id.split("/").at(-1), Object.keys(ctx.model).sort()]);
      see([ctx.sessionId === ctx.conversation.id, typeof ctx.sessionId]);
    });`,
    sees: [
      [true, true, true, true],
      ["string", "base", ["displayName", "id", "provider", "reasoningEffort"]],
      [true, "string"],
    ],
  },
  "the fields of ctx": {
    members: [],
    source: `later((ctx) => see(Object.keys(ctx).filter((key) => key !== "signal").sort().join(" ")));`,
    sees: [
      "agent app args argv backgroundAgents command contextWindow conversation conversationSummary cost cwd lastRunId memfs model networkPhase permissionMode rawInput reflection sessionId subagents systemPromptId terminalWidth toolset workspace",
    ],
  },
  "what only Letta knows": {
    members: ["ctx.agent"],
    source: `later((ctx) => see([ctx.agent.name, ctx.permissionMode, ctx.contextWindow.size].map(Boolean)));`,
    sees: [[true, true, true]],
    inSlash: { sees: [[false, false, false]], because: "Letta too gives null or zero for what it does not know" },
  },
  "a side question": {
    members: ["ctx.conversation.fork", "ctx.conversation.sendMessageStream", "ctx.conversation.getHistory"],
    source: `later(async (ctx) => {
      const fork = await ctx.conversation.fork({ hidden: true });
      const chunks = [];
      for await (const chunk of await fork.sendMessageStream([{ role: "user", content: "Aside" }])) chunks.push(chunk);
      const first = chunks.find((chunk) => chunk.message_type === "assistant_message");
      see([fork.id === ctx.conversation.id, first.content[0].type, chunks.at(-1).message_type, chunks.at(-1).stop_reason]);
      for (const options of [{ limit: 2 }, { limit: 2, order: "desc" }, { limit: 0 }]) {
        see((await fork.getHistory(options)).map((message) => message.message_type));
      }
      see(JSON.stringify(await ctx.conversation.getHistory()).includes("Aside"));
    });`,
    sees: [
      [false, "text", "stop_reason", "end_turn"],
      ["user_message", "assistant_message"],
      ["assistant_message", "user_message"],
      ["assistant_message"],
      false,
    ],
  },
  "a title": {
    members: ["ctx.conversation.updateTitle"],
    source: `later(async (ctx) => see(await fails(async () => (await ctx.conversation.fork()).updateTitle("Title"))));`,
    sees: [false],
  },
  "another model": {
    members: ["ctx.conversation.updateLlmConfig"],
    source: `command("larger", async (ctx) => {
      const fork = await ctx.conversation.fork();
      await fork.updateLlmConfig({ model: ctx.model.id.replace("base", "large") });
      for await (const chunk of await fork.sendMessageStream([{ role: "user", content: "Larger" }]));
      return { type: "output", output: "The fork has answered" };
    });`,
    line: "/larger",
    shows: "The fork has answered",
    sends: "large: Larger",
    sees: [true, true],
  },
  "handlers that are added and removed": {
    members: ["letta.events.on", "letta.events.off"],
    source: `const handler = () => see("called");
      letta.events.on("turn_start", handler)();
      letta.events.on("turn_end", handler);
      letta.events.off("turn_end", handler);
      for (const call of [() => letta.events.on("nothing", handler), () => letta.events.off("nothing", handler), () => letta.events.on("turn_end")]) {
        see(await fails(call));
      }`,
    sees: [true, true, true],
  },
  "the conversation opens": {
    members: ["conversation_open"],
    source: `letta.events.on("conversation_open", (event) => see([event.reason, Object.keys(event).sort()]));`,
    sees: [["startup", ["agentId", "agentName", "conversationId", "reason"]]],
  },
  "the conversation closes": {
    members: ["conversation_close"],
    source: `letta.events.on("conversation_close", (event) => see([event.reason, Object.keys(event).sort()]));`,
    sees: [["reload", ["agentId", "conversationId", "durationMs", "messageCount", "reason", "toolCallCount"]]],
  },
  "a turn is rewritten, and continued": {
    members: ["turn_start", "turn_end"],
    source: `let isOurs = false;
      letta.events.on("turn_start", ({ input }) => {
        isOurs = JSON.stringify(input).includes("Rewrite me");
        if (isOurs) return { input: [{ role: "user", content: "Rewritten" }] };
      });
      letta.events.on("turn_end", ({ stopReason, assistantMessage }) => {
        if (!isOurs) return;
        isOurs = false;
        see([stopReason, typeof assistantMessage]);
        return { continue: "Go on" };
      });`,
    line: "Rewrite me",
    sends: "Go on",
    sees: [["end_turn", "string"], true],
  },
  "a turn is cancelled": {
    members: ["turn_start"],
    source: `letta.events.on("turn_start", ({ input }) => {
      if (JSON.stringify(input).includes("Cancel me")) return { cancel: { reason: "Not this time" } };
    });`,
    line: "Cancel me",
    shows: "Not this time",
    sees: [true],
  },
  "events inside the agent": {
    members: ["llm_start", "llm_end", "compact_start", "compact_end"],
    source: `for (const name of ["llm_start", "llm_end", "compact_start", "compact_end"]) {
      const remove = letta.events.on(name, () => (see(name), remove()));
    }`,
    sees: ["llm_start", "llm_end"],
    inSlash: { sees: [], because: "slash does not see the agent's requests, and says so to a mod that listens" },
  },
  "a tool that is malformed, taken or given up": {
    members: ["letta.tools.register", "letta.tools.unregister"],
    source: `const add = (more) => letta.tools.register({ name: "spare", description: "d", run() {}, ...more });
      const faults = [{ name: "a b" }, { parameters: [] }, { parameters: { type: "string" } }, { approvalPolicy: "no" }];
      for (const fault of [...faults, {}, {}]) see(await fails(() => add(fault)));
      letta.tools.unregister("spare");
      see(await fails(add));`,
    sees: [true, true, true, true, false, true, false],
  },
  "a tool's ctx": {
    members: ["ctx.args", "ctx.toolCallId", "ctx.signal"],
    source: `tool("inner", (ctx) => [ctx.args.text, typeof ctx.toolCallId, ctx.signal.aborted].join());`,
    calls: ["inner"],
    sees: [["success", "given,string,false"]],
  },
  "a secret": {
    members: ["ctx.secret"],
    source: `tool("secret", async (ctx) => "is " + await ctx.secret("row_token", { envFallback: true }));`,
    calls: ["secret"],
    sees: [["success", "is ROW_TOKEN=<REDACTED>"]],
  },
  "a secret without envFallback": {
    members: ["ctx.secret"],
    source: `tool("stored", async (ctx) => String(await ctx.secret("ROW_TOKEN") === null));`,
    calls: ["stored"],
    sees: [["success", "true"]],
    inSlash: { sees: [["success", "false"]], because: "the environment is slash's only store of secrets" },
  },
  "no result": result("r_none", "undefined", "success", ""),
  "a number": result("r_number", "5", "success", "5"),
  "a list": result("r_list", "[1, { a: 2 }]", "success", '[1,{"a":2}]'),
  "a message": result("r_message", '{ message: "m" }', "success", "m"),
  "a message and more": result("r_more", '{ message: "m", output: "o" }', "success", '{"message":"m","output":"o"}'),
  "content": result("r_content", '{ content: "c", output: "o" }', "success", "c"),
  "parts": result(
    "r_parts",
    '{ content: [{ type: "text", text: "a" }, 1, { type: "text", text: "b" }] }',
    "success",
    "a\nb",
  ),
  "an output that is no text": result("r_data", "{ output: { a: 1 }, b: 2 }", "success", '{"output":{"a":1},"b":2}'),
  "files": result("r_files", '{ files: ["a", "b"] }', "success", "Found 2 files\na\nb"),
  "an error's text": result("r_error", '{ success: false, error: "e" }', "error", "e"),
  "a status": result("r_status", '{ status: "error", output: "o" }', "error", "o"),
  "a throw": result("r_throw", 'Promise.reject(new Error("thrown"))', "error", "thrown"),
  "a call is rewritten, or answered": {
    members: ["tool_start", "tool_end"],
    source: `for (const name of ["edited", "answered"]) tool(name, (ctx) => ctx.args.text);
      letta.events.on("tool_start", ({ toolName }) => {
        if (toolName === "edited") return { args: { text: "changed" } };
        if (toolName === "answered") return { result: { status: "success", output: "instead" } };
      });`,
    calls: ["edited", "answered"],
    sees: [["success", "changed"], ["success", "instead"]],
  },
  "a permission that is malformed, taken or given up": {
    members: ["letta.permissions.register", "letta.permissions.unregister"],
    source: `const add = (more) => letta.permissions.register({ id: "spare", check() {}, ...more });
      for (const fault of [{ id: "A b" }, { check: 1 }, {}, {}]) see(await fails(() => add(fault)));
      letta.permissions.unregister("spare");
      see(await fails(add));`,
    sees: [true, true, false, true, false],
  },
  "a permission denies": {
    members: ["letta.permissions.register"],
    source:
      `letta.tools.register({ name: "denied", description: "d", parameters: { type: "object" }, requiresApproval: false, run: () => see("ran") });
      letta.events.on("tool_end", ({ toolName, status }) => { if (toolName === "denied") see(status); });
      letta.permissions.register({ id: "deny", isEnabled() {}, check({ toolName, phase }) {
        if (toolName === "denied") return phase === "execution" ? (see(phase), { decision: "deny" }) : undefined;
      } });`,
    calls: ["denied"],
    sees: ["execution", "error"],
  },
  "a permission whose isEnabled throws": {
    members: ["letta.permissions.register"],
    source: `tool("passed", () => "ran");
      letta.permissions.register({ id: "broken", isEnabled() { throw new Error("broken"); }, check: () => ({ decision: "deny" }) });`,
    calls: ["passed"],
    sees: [["success", "ran"]],
  },
};
