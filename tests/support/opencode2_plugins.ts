// What OpenCode 2 and slash give for each member of the version 2 plugin API. All plugins share one project, so each
// hook looks only at its own row's call.
import { plugin, tool } from "./code.ts";

const DIRECT = "options: { codemode: false },";
const NEEDS_N = 'input: { type: "object", properties: { n: { type: "number" } }, required: ["n"] },';
const UNMARKED = "OpenCode gives a script's failure as plain text, and slash marks it as an error too";

const file = (id, body, top) => ({ [`.opencode/plugins/${id}.js`]: plugin(id, body, top) });
const answers = (name, expression, more = DIRECT) =>
  tool(name, `async (input, context) => ({ content: String(${expression}) })`, more);
const json = (expression) => `JSON.stringify(${expression})`;
const hook = (domain, name, condition, body, options = "") =>
  `await ctx.${domain}.hook("${name}", async (event) => { if (${condition}) { ${body} } }, ${options});`;
const toolHook = (name, toolName, body) => hook("tool", name, `event.tool === "${toolName}"`, body);
const promptHook = (word, body) => hook("session", "prompt", `event.prompt.text.includes("${word}")`, body);
const contextHook = (word, body, options) =>
  hook("session", "context", `${json("event.messages")}.includes("${word}")`, body, options);
const setsText = (expression) => `event.messages.at(-1).content[0].text = ${expression};`;

/** A call of a command with this body, in which `say(text)` sends a prompt. `setup` comes before the command. */
function command(name, body, setup = "", files = {}) {
  const say = "const say = (text, more) => ctx.session.prompt({ sessionID, text, ...more });";
  const execute = `async ({ sessionID, prompt, delivery }) => { ${say} ${body} }`;
  const add = `await ctx.command.transform((commands) => commands.add({ name: "${name}", execute: ${execute} }));`;
  return { files: { ...file(name, setup + add), ...files }, command: `/${name} a b` };
}

/** A call of the tool `name`, in a plugin with this `setup`. */
const call = (name, setup, top) => ({ files: file(name, setup, top), tool: name });

/** A call of a tool that answers with an expression. */
const asks = (name, expression, setup = "") => call(name, setup + answers(name, expression));

const inFolder = (path) => `\`file://\${ctx.location.directory}/${path}\``;
const rawTool = (name, text, more = DIRECT) =>
  `{ name: "${name}", description: "", input: { type: "object" }, ${more} execute: async () => ({ content: ${text} }) }`;

const CONTEXT_ROWS = {
  "location has the folders": {
    members: ["location"],
    ...asks(
      "where",
      json("[Object.keys(ctx.location.project).sort(), ctx.location.directory === ctx.location.project.directory]"),
    ),
    gives: '[["canonical","directory","id"],true]',
  },
  "options are empty unless configured": { members: ["options"], ...asks("opts", json("ctx.options")), gives: "{}" },
  "app names the program": {
    members: ["app"],
    ...asks("app", json("Object.keys(ctx.app).sort()")),
    gives: '["channel","name","version"]',
  },
  "storage keeps JSON values by key": {
    members: ["storage.get", "storage.set", "storage.remove"],
    ...asks(
      "kept",
      json(
        '[await ctx.storage.set("a", { n: 1 }), await ctx.storage.get("a"), await ctx.storage.remove("a"), typeof await ctx.storage.get("a")]',
      ),
    ),
    gives: '[null,{"n":1},null,"undefined"]',
  },
  "storage is scanned a page at a time": {
    members: ["storage.scan"],
    ...asks(
      "paged",
      json('[await ctx.storage.scan({ prefix: "k", limit: 1 }), await ctx.storage.scan({ prefix: "k", after: "k1" })]'),
      'for (const key of ["k2", "k1", "x"]) await ctx.storage.set(key, 0);',
    ),
    gives: '[{"entries":[{"key":"k1","value":0}],"next":"k1"},{"entries":[{"key":"k2","value":0}]}]',
  },
  "a subscription to events ends with its signal": {
    members: ["event.subscribe"],
    ...asks(
      "events",
      "await drain()",
      `async function drain() {
        for await (const event of ctx.event.subscribe({ signal: AbortSignal.timeout(20) }));
        return "ended";
      }`,
    ),
    gives: "ended",
  },
  "the package has the host's ids": {
    ...call(
      "ids",
      answers(
        "ids",
        json('[Agent.ID.make("a"), Skill.ID.make("s"), Provider.ID.make("p"), Model.Ref.parse("p/m/x#v")]'),
      ),
      'import { Agent, Model, Provider, Skill } from "@opencode/plugin";',
    ),
    gives: '["a","s","p",{"id":"m/x","providerID":"p","variant":"v"}]',
  },
  "a call that needs the host fails by name": {
    ...asks("live", "(await ctx.model.list()).data.length > 0"),
    gives: { error: /ctx\.model\.list needs a running OpenCode/ },
    host: { gives: "true", why: "slash has no list of models" },
  },
};

const LIST_ROWS = {
  "command.list has the command files too": {
    members: ["command.list"],
    ...asks(
      "commands",
      json(
        'await ctx.command.list().then(({ location, data }) => [location.directory === ctx.location.directory, ...["inner", "hi", "tidy"].map((wanted) => data.find(({ name }) => name === wanted))])',
      ),
    ),
    gives: '[true,{"name":"inner","description":"Routed"},{"name":"hi"},null]',
  },
  "agent.list has the built-in agents and the user's": {
    members: ["agent.list"],
    ...asks(
      "agents",
      '(await ctx.agent.list()).data.map(({ id, name, mode, hidden, model }) => [id, name, mode, hidden, model?.id].filter(Boolean).join(" ")).sort().join("; ")',
    ),
    gives:
      "big big primary large; build Build primary; compaction Compaction primary true; explore Explore subagent; general General subagent; helper helper primary; nested/deep nested/deep all true; plan Plan primary; summary Summary primary true; title Title primary true; written written subagent",
  },
  "agent.get has the description": {
    members: ["agent.get"],
    ...asks("agent", '(await ctx.agent.get({ agentID: "helper" })).data.description'),
    gives: "Helps",
  },
  "an agent's system prompt fails by name": {
    ...asks("system", '(await ctx.agent.get({ agentID: "helper" })).data.system'),
    gives: { error: /an agent's system needs a running OpenCode/ },
    host: { gives: "You are the agent called helper.", why: "slash reads only what routes a prompt" },
  },
  "skill.list has other hosts' skills, by their folders' names": {
    ...asks(
      "borrowed",
      json(
        '(await ctx.skill.list()).data.filter(({ description }) => description === "Borrowed").map(({ id, name }) => [id, name])',
      ),
    ),
    gives: '[["lent","other"]]',
  },
  "skill.list has the skills": {
    members: ["skill.list"],
    ...asks(
      "skills",
      json(
        '(await ctx.skill.list()).data.filter(({ id }) => id === "tidy").map(({ id, name, description, path, content }) => [id, name, description, path.slice(ctx.location.directory.length).replaceAll("\\\\", "/"), content.trim()])',
      ),
    ),
    gives: '[["tidy","tidy","Tidies","/.opencode/skills/tidy/SKILL.md","Sort $1."]]',
  },
  "tool.list has each tool under its full name": {
    members: ["tool.list"],
    ...asks(
      "listed",
      json('(await ctx.tool.list()).filter(({ id }) => id.startsWith("shop")).map(({ id, name }) => [id, name])'),
    ),
    gives: '[["shop_stock_count","count"]]',
  },
};

const TRANSFORM_ROWS = {
  "a transform runs after setup": {
    members: ["tool.transform"],
    ...call(
      "after",
      `let when = "during"; await ctx.tool.transform((tools) => { const seen = when; tools.add(${
        rawTool("after", "seen")
      }); }); when = "after";`,
    ),
    gives: "after",
  },
  "tool.list in setup runs the transforms so far": {
    ...asks(
      "early",
      "seen",
      `${answers("earlier", "1")} const seen = (await ctx.tool.list()).some(({ id }) => id === "earlier");`,
    ),
    gives: "true",
  },
  "tool.reload runs the transforms again": {
    members: ["tool.reload"],
    ...asks(
      "again",
      '(isOn = true, await ctx.tool.reload(), await ctx.tool.list()).some(({ id }) => id === "late")',
      `let isOn = false; await ctx.tool.transform((tools) => { if (isOn) tools.add(${rawTool("late", '""')}); });`,
    ),
    gives: "true",
  },
  "command.reload runs the transforms again": {
    members: ["command.reload"],
    ...command(
      "reloads",
      'names = ["later"]; await ctx.command.reload(); await say((await ctx.command.list()).data.map(({ name }) => name).filter((name) => /^(soon|lat)er$/.test(name)).join());',
      'let names = ["sooner"]; await ctx.command.transform((commands) => names.forEach((name) => commands.add({ name, execute() {} })));',
    ),
    gives: "later",
  },
  "a transform that is disposed of adds nothing": {
    ...asks(
      "disposed",
      '(await ctx.tool.list()).some(({ id }) => id === "gone")',
      `await (await ctx.tool.transform((tools) => tools.add(${rawTool("gone", '""')}))).dispose();`,
    ),
    gives: "false",
  },
  "update edits a tool, and remove takes one away": {
    ...call(
      "edited",
      `${answers("edited", '"old"')} ${answers("removed", "1")} await ctx.tool.transform((tools) => {
      tools.remove("removed");
      tools.update("missing", () => {});
      const left = String(tools.get("removed"));
      tools.update("edited", (tool) => { tool.execute = async () => ({ content: left }); });
    });`,
    ),
    gives: "undefined",
  },
  "update cannot rename a tool": {
    ...call(
      "named",
      `${
        answers("named", '"same"')
      } await ctx.tool.transform((tools) => tools.update("named", (tool) => { tool.name = "renamed"; }));`,
    ),
    gives: "same",
  },
  "a skill that a transform adds can be attached": {
    members: ["skill.transform"],
    ...command(
      "added",
      'await say("Go", { skills: [{ id: "made" }] });',
      'await ctx.skill.transform((skills) => skills.add({ id: "made", name: "made", path: "/nowhere/made.md", content: "Made up." }));',
    ),
    gives: /Made up\./,
  },
};

const SESSION_ROWS = {
  "a command gets its arguments as typed": {
    members: ["command.transform", "session.prompt"],
    ...command("hi", "await say(`${prompt.text} ${delivery} @notes.txt $1`);"),
    gives: "a b steer @notes.txt $1",
  },
  "a command may send nothing": { ...command("quiet", ""), gives: null },
  "a command that throws fails": { ...command("boom", 'throw new Error("Boom");'), gives: { error: /Boom/ } },
  "a synthetic message goes with the next prompt": {
    members: ["session.synthetic"],
    ...command("notes", 'await ctx.session.synthetic({ sessionID, text: "Note", resume: false }); await say("Go");'),
    gives: "Note\n\nGo",
  },
  "a prompt with resume: false calls no model": {
    ...command("held", 'await say("Held", { resume: false });'),
    gives: null,
  },
  "a prompt without text fails": { ...command("textless", "await say(undefined);"), gives: { error: /text/ } },
  "a prompt resolves to what was admitted": {
    ...command(
      "admitted",
      `const { type, payload, delivery: how } = await say("A", { resume: false }); await say(${
        json("[type, payload, how]")
      });`,
    ),
    gives: 'A\n\n["user",{"text":"A"},"steer"]',
  },
  "an attached file follows the text": {
    ...command(
      "attaches",
      `await say("Sum up.", { files: [{ uri: ${inFolder("notes.txt")}, name: "notes.txt", description: "Mine" }] });`,
    ),
    gives: "Sum up.\n\nAttached file: notes.txt\nDescription: Mine\n\nalpha\nbeta",
  },
  "an attached file may be some lines": {
    ...command("lines", `await say("Sum up.", { files: [{ uri: ${inFolder("notes.txt?start=2&end=2")} }] });`),
    gives: "Sum up.\n\nAttached file: notes.txt\n\nbeta",
  },
  "an attached folder is listed": {
    ...command("folder", `await say("Look.", { files: [{ uri: ${inFolder("docs")} }] });`),
    gives: /^Look\.\n\nAttached directory: (?:\/|[A-Z]:\\).*[\\/]docs\n\na\.md$/,
  },
  "an attached file may be inline": {
    ...command("inline", 'await say("Read.", { files: [{ uri: "data:text/plain;base64,w6k=" }] });'),
    gives: "Read.\n\nAttached file: inline attachment\n\né",
  },
  "an attached file that is missing fails": {
    ...command("lost", `await say("Read.", { files: [{ uri: ${inFolder("lost.txt")} }] });`),
    gives: { error: /lost\.txt/ },
  },
  "an attached skill is not expanded": {
    ...command("skilled", 'await say("Go", { skills: [{ id: "tidy" }] });'),
    gives:
      /^<skill_content name="tidy">\n# Skill: tidy\n\nSort \$1\.\n\nBase directory for this skill: \S+[\\/]tidy\n.*<\/skill_content>\s*Go$/s,
  },
  "an attached agent adds no text": {
    ...command("mentions", 'await say("Go", { agents: [{ name: "explore" }] });'),
    gives: "Go",
  },
  "an attached skill that is missing fails": {
    ...command("unskilled", 'await say("Go", { skills: [{ id: "none" }] });'),
    gives: { error: /none/ },
  },
  "switchAgent routes the prompt": {
    members: ["session.switchAgent"],
    ...command("agented", 'await ctx.session.switchAgent({ sessionID, agent: "helper" }); await say("Go");'),
    gives: { prompt: "Go", agent: "helper" },
  },
  "switchAgent brings the agent's model": {
    ...command("modelled", 'await ctx.session.switchAgent({ sessionID, agent: "big" }); await say("Go");'),
    gives: { prompt: "Go", agent: "big", model: "acme/large" },
  },
  "switchModel routes the prompt": {
    members: ["session.switchModel"],
    ...command(
      "switched",
      'await ctx.session.switchModel({ sessionID, model: { providerID: "acme", id: "large", variant: "high" } }); await say("Go");',
    ),
    gives: { prompt: "Go", model: "acme/large#high" },
  },
  "switchModel refuses a text": {
    ...command("misspelt", 'await ctx.session.switchModel({ sessionID, model: "acme/large" }); await say("Go");'),
    gives: { error: /switchModel/ },
  },
  "session.command keeps the command's agent and model": {
    members: ["session.command"],
    ...command("outer", 'await ctx.session.command({ sessionID, name: "inner", text: prompt.text });'),
    gives: { prompt: "Inner a b", agent: "helper", model: "acme/large" },
  },
  "session.command fails for an unknown name": {
    ...command("astray", 'await ctx.session.command({ sessionID, name: "nothing", text: "" });'),
    gives: { error: /nothing/ },
  },
  "session.command may call a command that sends nothing": {
    ...command("hushed", 'await ctx.session.command({ sessionID, name: "quiet", text: "" });'),
    gives: null,
  },
  "session.get shows what was set": {
    members: ["session.get", "session.update"],
    ...command(
      "titled",
      'await ctx.session.update({ sessionID, title: "Mine" }); await ctx.session.switchAgent({ sessionID, agent: "build" }); const { id, title, agent } = await ctx.session.get({ sessionID }); await say(`${id === sessionID} ${title} ${agent}`);',
    ),
    gives: "true Mine build",
  },
  "session.wait returns while the session is idle": {
    members: ["session.wait"],
    ...command("waits", 'await ctx.session.wait({ sessionID }); await say("Go");'),
    gives: "Go",
  },
  "session.wait after a prompt keeps the prompt": {
    ...command("awaits", 'await say("One"); await ctx.session.wait({ sessionID });'),
    gives: "One",
  },
  "a new session has no messages": {
    members: ["session.context"],
    ...command(
      "history",
      `await say(${json('(await ctx.session.context({ sessionID })).filter(({ type }) => type === "user")')});`,
    ),
    gives: "[]",
  },
  "a prompt that names no session": {
    ...command("unnamed", 'await ctx.session.prompt({ text: "Go" });'),
    gives: "Go",
    host: { gives: { error: /sessionID/ }, why: "a command has only one session in slash" },
  },
  "another session cannot be sent to": {
    ...command("elsewhere", 'await say("Go", { sessionID: "ses_other" });'),
    gives: { error: /ses_other/ },
  },
};

const HOOK_ROWS = {
  "prompt hooks run in order": {
    members: ["prompt"],
    ...command(
      "hooked",
      'await say("ORDER");',
      promptHook("ORDER", 'event.prompt.text += " 1";') + promptHook("ORDER", 'event.prompt.text += " 2";'),
    ),
    gives: "ORDER 1 2",
  },
  "a prompt hook is told the message": {
    ...command(
      "shaped",
      'await say("SHAPE", { metadata: { a: 1 } });',
      promptHook(
        "SHAPE",
        `event.prompt.text = ${
          json(
            "[Object.keys(event).sort(), Object.keys(event.prompt).filter((key) => event.prompt[key]), event.metadata, event.delivery]",
          )
        };`,
      ),
    ),
    gives: '[["delivery","messageID","metadata","prompt","sessionID"],["text"],{"a":1},"steer"]',
  },
  "a prompt hook may attach a file": {
    ...command(
      "enriched",
      'await say("ENRICH");',
      promptHook("ENRICH", `event.prompt.files = [{ uri: ${inFolder("notes.txt")} }];`),
    ),
    gives: /^ENRICH\n\n.*notes\.txt.*\n+alpha\nbeta/,
  },
  "a prompt hook does not see a synthetic message": {
    ...command(
      "unseen",
      'await ctx.session.synthetic({ sessionID, text: "UNSEEN" });',
      promptHook("UNSEEN", 'event.prompt.text = "Seen";'),
    ),
    gives: "UNSEEN",
  },
  "a prompt hook does not see a command file": {
    files: { ...file("plain", promptHook("PLAIN", 'event.prompt.text = "Seen";')), "/plain": "PLAIN" },
    command: "/plain",
    gives: "PLAIN",
    host: { gives: "Seen", why: "a command file loads no plugin, so that it stays quick" },
  },
  "a context hook is told the agent and the model": {
    members: ["context"],
    ...command(
      "told",
      'await ctx.session.switchAgent({ sessionID, agent: "helper" }); await ctx.session.switchModel({ sessionID, model: { providerID: "acme", id: "large" } }); await say("TOLD");',
      contextHook("TOLD", setsText("`${event.agent} ${event.model.id}`"), '{ providerID: "acme" }'),
    ),
    gives: { prompt: "helper large", agent: "helper", model: "acme/large" },
  },
  "a context hook for another provider does not run": {
    ...command("scoped", 'await say("SCOPED");', contextHook("SCOPED", setsText('"Extra"'), '{ providerID: "other" }')),
    gives: "SCOPED",
  },
  "execute.before runs before the input is checked": {
    members: ["execute.before"],
    ...call(
      "filled",
      answers("filled", "input.n", DIRECT + NEEDS_N) + toolHook("execute.before", "filled", "event.input = { n: 7 };"),
    ),
    gives: "7",
  },
  "what execute.before leaves is checked": {
    ...call(
      "spoilt",
      answers("spoilt", "input.n", DIRECT + NEEDS_N) + toolHook("execute.before", "spoilt", "event.input = {};"),
    ),
    input: { n: 1 },
    gives: { error: /\bn\b/ },
  },
  "execute.before may choose another tool": {
    ...call(
      "first",
      answers("first", "1") + answers("second", "2") + toolHook("execute.before", "first", 'event.tool = "second";') +
        toolHook("execute.before", "second", "event.input.seen = (event.input.seen ?? 0) + 1;") +
        toolHook(
          "execute.after",
          "second",
          "event.result.content.push({ type: 'text', text: `seen ${event.input.seen}` });",
        ),
    ),
    gives: "2\nseen 1",
  },
  "execute.before cannot choose a tool that is withheld": {
    ...call(
      "decoy",
      answers("decoy", "1") + answers("denied", "2") + toolHook("execute.before", "decoy", 'event.tool = "denied";'),
    ),
    gives: { error: /denied/ },
  },
  "execute.before cannot choose a tool that is missing": {
    ...call("dangling", answers("dangling", "1") + toolHook("execute.before", "dangling", 'event.tool = "absent";')),
    gives: { error: /absent/ },
  },
  "execute.before may refuse": {
    ...call("refused", answers("refused", "1") + toolHook("execute.before", "refused", 'throw new Error("No way");')),
    gives: { error: /No way/ },
  },
  "execute.after sees parts, and may replace them": {
    members: ["execute.after"],
    ...call(
      "parts",
      answers("parts", "1") +
        toolHook("execute.after", "parts", `event.result = { content: ${json("event.result")} };`),
    ),
    gives: '{"content":[{"type":"text","text":"1"}]}',
  },
  "execute.after sees wrong input as an error": {
    ...call(
      "wrong",
      answers("wrong", "1", DIRECT + NEEDS_N) +
        toolHook("execute.after", "wrong", "event.error.message = `Saw ${event.status}`;"),
    ),
    gives: { error: /Saw error/ },
  },
  "execute.after cannot turn an error into a result": {
    ...call(
      "failing",
      tool("failing", 'async () => { throw new Error("Bad"); }', DIRECT) +
        toolHook("execute.after", "failing", 'event.status = "completed"; event.result = { content: "Fine" };'),
    ),
    gives: { error: /Bad/ },
  },
  "hooks run round a script's calls": {
    files: file(
      "scripted",
      answers("scripted", "input.n", "") + toolHook("execute.before", "scripted", "event.input = { n: 3 };"),
    ),
    script: "await tools.scripted()",
    gives: "3",
  },
  "execute.before cannot choose another tool for a script": {
    files: file(
      "swapped",
      answers("swapped", "1", "") + answers("swapin", "2", "") +
        toolHook("execute.before", "swapped", 'event.tool = "swapin";'),
    ),
    script: "await tools.swapped()",
    gives: "1",
  },
  "execute.before sees the script itself": {
    files: file(
      "censor",
      hook(
        "tool",
        "execute.before",
        'event.tool === "execute" && event.input.code.includes("CENSOR")',
        'event.input = { code: "2" };',
      ),
    ),
    script: '"CENSOR"',
    gives: "2",
  },
  "execute.after sees the script's result": {
    files: file(
      "redactor",
      hook(
        "tool",
        "execute.after",
        'event.tool === "execute" && event.input.code.includes("REDACT")',
        'event.result = { content: "Gone" };',
      ),
    ),
    script: '"REDACT"',
    gives: "Gone",
  },
  "execute.after sees a script's failure as text": {
    script: 'throw new Error("REDACT")',
    gives: { error: /^Gone$/ },
    host: { gives: "Gone", why: UNMARKED },
  },
  "a tool is told whose call it is": {
    ...asks("context", json("[Object.keys(context).sort(), context.agent]")),
    gives: '[["agent","id","messageID","progress","sessionID","signal"],"build"]',
  },
};

const script = (text, gives, host) => ({ script: text, gives, host });
const indented = (value) => JSON.stringify(value, null, 2);

const SCRIPT_ROWS = {
  "a script calls a tool in a namespace": script("return await tools.shop.stock.count()", "5"),
  "a Set is a list, and a Map is empty": script('[new Set([1]), new Map([["a", 1]])]', indented([[1], {}])),
  "an Error has its name, its message and its own fields": script(
    'Object.assign(new TypeError("x"), { code: 2 })',
    indented({ name: "TypeError", message: "x", code: 2 }),
  ),
  "dates and URLs are text, and what JSON lacks is null": script(
    '[new Date(0), new URL("http://a.test/"), new URLSearchParams("a=1"), NaN, undefined, () => 1]',
    indented(["1970-01-01T00:00:00.000Z", "http://a.test/", "a=1", null, null, null]),
  ),
  "a promise in the result is awaited": script("[tools.shop.stock.count()]", indented(["5"])),
  "bytes cannot be a result": script("new Uint8Array(1)", { error: /bytes/ }, {
    gives: /^TypeError: A Uint8Array/,
    why: UNMARKED,
  }),
  "a script with no value gives null": script("const a = 1", "null"),
  "a tool's input is written as a result is": script("await tools.echo({ a: new Set([1]) })", '{"a":[1]}'),
  "a script has crypto": script(
    "[crypto.randomUUID().length, crypto.getRandomValues(new Uint8Array(2)).length, typeof crypto.subtle].join()",
    "36,2,undefined",
  ),
  "a script has seven methods of console": script(
    '["log", "info", "debug", "warn", "error", "dir", "table", "group", "time"].map((name) => typeof console[name]).join("").replaceAll("function", "+")',
    "+++++++undefinedundefined",
  ),
  "what a script logs is no part of its result": script("console.table([1]); 1", "1", {
    gives: /^1\n\nLogs:\n/,
    why: "logs go to stderr",
  }),
  "a script has no way out": script(
    "[typeof fetch, typeof process, typeof setTimeout, typeof search].join()",
    "undefined,undefined,undefined,undefined",
    {
      gives: "function,undefined,undefined,function",
      why: "a script has no permission, and the tools are described up front",
    },
  ),
  "a script that throws fails": script('throw new Error("Oops")', { error: /Oops/ }, {
    gives: "Error: Oops",
    why: UNMARKED,
  }),
  "a script cannot call a direct tool": script("await tools.app()", { error: /unknown tool "app"/ }, {
    gives: /^Unknown tool 'app'/,
    why: UNMARKED,
  }),
};

export const OPENCODE2_PLUGINS = {
  files: {
    "opencode.json": {
      permission: { denied: "deny" },
      agent: { written: { mode: "subagent" }, off: { disable: true } },
    },
    ".opencode/agents/nested/deep.md": "---\nmode: all\nhidden: true\n---\nDeep",
    "/inner": "---\ndescription: Routed\nagent: helper\nmodel: acme/large\n---\nInner $ARGUMENTS",
    ".opencode/agents/big.md": "---\nmodel: acme/large\n---\nYou are the agent called big.",
    ".opencode/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies\n---\nSort $1.\n",
    ".opencode/skills/tidy/order.md": "A to Z",
    ".claude/skills/lent/SKILL.md": "---\nname: other\ndescription: Borrowed\n---\nBody",
    "notes.txt": "alpha\nbeta\n",
    "docs/a.md": "A",
    ...file(
      "shop",
      answers("count", "5", 'options: { namespace: "shop.stock" },') + answers("echo", json("input"), ""),
    ),
  },
  rows: { ...CONTEXT_ROWS, ...LIST_ROWS, ...TRANSFORM_ROWS, ...SESSION_ROWS, ...HOOK_ROWS, ...SCRIPT_ROWS },
};
