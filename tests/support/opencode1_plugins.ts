// What OpenCode 1 and slash give for each member of the version 1 plugin API. All plugins share one project, so each
// hook looks only at its own row's call.
const USERS = "~/.config/opencode";
const BEFORE = "command.execute.before";
const MESSAGES = "experimental.chat.messages.transform";
const PNG =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const json = (expression) => `JSON.stringify(${expression})`;
const source = (hooks, start = "") =>
  `export const P = async (given, options) => { const { client, $ } = given; ${start} return { ${hooks} }; };`;
const file = (name, hooks, start) => ({ [`.opencode/plugins/${name}.js`]: source(hooks, start) });
const definition = (expression, args = "{}") =>
  `{ description: "Demo", args: ${args}, async execute(input, context) { return ${expression}; } }`;
const tool = (name, expression, args) => `tool: { ${name}: ${definition(expression, args)} },`;
const text = (expression, more = "") => `{ type: "text", text: ${expression}, ${more} }`;
const note = (part, session = "call.sessionID", method = "prompt") =>
  `await client.session.${method}({ path: { id: ${session} }, body: { noReply: true, parts: [${part}] } })`;

const hook = (name, condition, body) => `async "${name}"(call, output) { if (${condition}) { ${body} } },`;
const toolHook = (when, name, body) => hook(`tool.execute.${when}`, `call.tool === "${name}"`, body);
const commandHook = (name, body) => hook(BEFORE, `call.command === "${name}"`, body);
const messageHook = (word, body) => hook("chat.message", `output.parts[0]?.text?.startsWith("${word}")`, body);
const messagesHook = (word, body) =>
  hook(
    MESSAGES,
    `output.messages.at(-1)?.parts[0]?.text?.startsWith("${word}")`,
    `const { parts } = output.messages.at(-1); ${body}`,
  );

/** A call of a plugin's tool that answers with an expression. */
const asks = (name, expression, hooks = "", start = "") => ({
  files: file(name, tool(name, expression) + hooks, start),
  tool: name,
});

/** A call of a command that a plugin adds. Its template is its name and its arguments. */
function command(name, hooks = "", { keys = "", files = {} } = {}) {
  const config = `config(config) { (config.command ??= {}).${name} = { template: "${name} $ARGUMENTS", ${keys} }; },`;
  return { files: { ...file(name, config + hooks), ...files }, command: `/${name} a b` };
}

const toolFile = (name, expression, args) => ({
  files: { [`.opencode/tools/${name}.js`]: `export default ${definition(expression, args)};` },
  tool: name,
});

const NEEDS_N = '{ n: { type: "number" } }';

const TOOL_ROWS = {
  "a tool file's default export has the file's name": {
    members: ["export default"],
    ...toolFile("plain", '"ran"'),
    gives: "ran",
  },
  "another export is named FILE_EXPORT, beside exports that are no tools": {
    members: ["export const"],
    files: { ".opencode/tool/math.js": `export const PI = 3; export const add = ${definition('"added"')};` },
    tool: "math_add",
    gives: "added",
  },
  "args describes the input": {
    members: ["args"],
    ...toolFile("takes", json("input"), NEEDS_N),
    input: { n: 1, more: 2 },
    gives: '{"n":1,"more":2}',
  },
  "missing input is refused": {
    ...toolFile("lacks", json("input"), NEEDS_N),
    gives: { error: /n: it is required/ },
    host: { gives: "{}", why: "OpenCode checks nothing, and the tool then fails in its own way" },
  },
  "a number that is given as text is mended": {
    ...toolFile("mended", json("input"), NEEDS_N),
    input: { n: "3" },
    gives: '{"n":3}',
    host: { gives: '{"n":"3"}', why: "slash checks the input, so it mends it first as version 2 does" },
  },
  "a result may be an object, with attachments": {
    members: ["execute"],
    ...toolFile("shot", `{ output: "Taken", attachments: [{ type: "file", mime: "image/png", url: "${PNG}" }] }`),
    gives: /^Taken/,
  },
  "a result that is no text fails": { ...toolFile("number", "3"), gives: { error: /./ } },
  "a tool that throws fails": {
    ...toolFile("throws", 'Promise.reject(new Error("no luck"))'),
    gives: { error: /no luck/ },
  },
  "a long result is whole": {
    ...toolFile("long", '"line\\n".repeat(3000) + "end"'),
    gives: /^(line\n){3000}end$/,
    host: { gives: /truncated/, why: "a pipe has room for all of it" },
  },
  "the context has the ids and the folders": {
    members: ["sessionID", "messageID", "agent", "directory", "worktree", "abort"],
    ...toolFile(
      "context",
      json(
        "[typeof context.sessionID, typeof context.messageID, context.agent, context.directory === process.cwd(), context.worktree === context.directory, context.abort.aborted]",
      ),
    ),
    gives: '["string","string","build",true,true,false]',
  },
  "metadata changes no result": {
    members: ["metadata"],
    ...toolFile("titled", '(context.metadata({ title: "Busy" }), "done")'),
    gives: "done",
  },
  "ask rejects when a model is the caller": {
    members: ["ask"],
    ...toolFile(
      "asking",
      'context.ask({ permission: "demo", patterns: ["*"], always: [], metadata: {} }).then(() => "allowed")',
    ),
    gives: { error: /asking/ },
    host: { gives: "allowed", why: "slash has no one to ask over MCP" },
  },
  "a plugin's tool beats a tool file's": {
    members: ["tool"],
    files: { ...file("both", tool("both", '"plugin"')), ...toolFile("both", '"file"').files },
    tool: "both",
    gives: "plugin",
  },
  "the project's tool file beats the user's plugin": {
    files: { [`${USERS}/plugins/near.js`]: source(tool("near", '"user"')), ...toolFile("near", '"project"').files },
    tool: "near",
    gives: "project",
    host: { gives: "user", why: "in slash the nearer definition always wins" },
  },
};

const INPUT_ROWS = {
  "a plugin is given its folders and its project": {
    members: ["directory", "worktree", "project"],
    ...asks(
      "folders",
      json(
        "[given.directory === process.cwd(), given.worktree === given.project.worktree, given.project.vcs, typeof given.project.time.created]",
      ),
    ),
    gives: '[true,true,"git","number"]',
  },
  "the project's id is its path": {
    ...asks("identity", "String(given.project.id === given.worktree)"),
    gives: "true",
    host: { gives: "false", why: "OpenCode derives the id from the repository, and keeps it in its database" },
  },
  "$ runs a shell": { members: ["$"], ...asks("shell", '$`echo ${"a  b;"}`.text()'), gives: "a  b;\n" },
  "serverUrl is a URL": {
    members: ["serverUrl"],
    ...asks("server", "String(given.serverUrl instanceof URL)"),
    gives: "true",
  },
  "a default export may have a server": {
    members: ["server"],
    files: {
      ".opencode/plugins/served.js": `export default { id: "served", server: async () => ({ ${
        tool("served", '"ran"')
      } }) };`,
    },
    tool: "served",
    gives: "ran",
  },
  "a function that is exported twice starts as often as any other": {
    files: {
      ".opencode/plugins/twice.js": `let lead = 0; ${source(tool("twice", "String(lead)"), "lead++;")}
export default P; export const Q = async () => (lead--, {});`,
    },
    tool: "twice",
    gives: "0",
  },
  "without options there are none": { ...asks("bare", "typeof options"), gives: "undefined" },
};

const CLIENT_ROWS = {
  "the log and the interface accept calls": {
    members: ["client.app.log", "client.tui"],
    ...asks(
      "logs",
      json(
        '[(await client.app.log({ body: { service: "a", level: "info", message: "b" } })).data, (await client.tui.showToast({ body: { message: "c", variant: "info" } })).data]',
      ),
    ),
    gives: "[true,true]",
  },
  "a note is among the messages": {
    members: ["client.session.messages"],
    ...command(
      "lists",
      commandHook(
        "lists",
        `${note(text('"Noted"', "ignored: true"))};
const { data } = await client.session.messages({ path: { id: call.sessionID }, query: { limit: 1 } });
output.parts[0].text = ${
          json("data.map(({ info, parts }) => [info.role, info.agent, parts[0].text, parts[0].messageID === info.id])")
        };`,
      ),
    ),
    gives: '[["user","build","Noted",true]]',
  },
  "a note that is not ignored comes before the prompt": {
    members: ["client.session.prompt"],
    ...command("notes", commandHook("notes", note(text('"First this"')))),
    gives: "First this\n\nnotes a b",
  },
  "promptAsync answers at once": {
    members: ["client.session.promptAsync"],
    ...command(
      "queues",
      commandHook(
        "queues",
        `output.parts[0].text = String((${
          note(text('"Later"', "ignored: true"), undefined, "promptAsync")
        }).response.status);`,
      ),
    ),
    gives: "204",
  },
  "a note and then a throw stop the turn": {
    ...command(
      "stops",
      commandHook("stops", `${note(text('"All is well"', "ignored: true"))}; throw new Error("__HANDLED__");`),
    ),
    gives: null,
    host: { gives: { error: /./ }, why: "OpenCode shows the note and reports the throw, which is only a way to stop" },
  },
  "any other call fails by name": {
    ...asks("sessions", "String(Array.isArray((await client.session.list()).data))"),
    gives: { error: /client\.session\.list needs a running OpenCode/ },
    host: { gives: "true", why: "slash has no server" },
  },
};

const TOOL_HOOK_ROWS = {
  "tool.execute.before edits the input, before it is checked": {
    members: ["tool.execute.before"],
    files: file("fills", tool("fills", json("input"), NEEDS_N) + toolHook("before", "fills", "output.args.n = 7;")),
    tool: "fills",
    gives: '{"n":7}',
  },
  "a new value for args is ignored": {
    ...asks("swaps", json("input"), toolHook("before", "swaps", "output.args = { n: 7 };")),
    gives: "{}",
  },
  "tool.execute.before can refuse": {
    ...asks("refused", '"ran"', toolHook("before", "refused", 'throw new Error("not today");')),
    gives: { error: /not today/ },
  },
  "tool.execute.after edits the result": {
    members: ["tool.execute.after"],
    ...asks(
      "after",
      '{ output: "3", title: "Count", metadata: { unit: "kg" } }',
      toolHook(
        "after",
        "after",
        `output.output = ${json("[Object.keys(call), output.title, output.output, output.metadata]")};`,
      ),
    ),
    gives: '[["tool","sessionID","callID","args"],"Count","3",{"unit":"kg","truncated":false}]',
  },
  "tool.execute.after does not see a failure": {
    ...asks("fails", 'Promise.reject(new Error("broken"))', toolHook("after", "fails", 'throw new Error("seen");')),
    gives: { error: /broken/ },
  },
  "the user's hooks run before the project's": {
    files: {
      ...file("ordered", tool("ordered", '"tool"') + toolHook("after", "ordered", 'output.output += " project";')),
      [`${USERS}/plugins/ordered.js`]: source(toolHook("after", "ordered", 'output.output += " user";')),
    },
    tool: "ordered",
    gives: "tool user project",
  },
};

const ALL_THREE = (name) =>
  messagesHook(name, 'parts[0].text += " 3";') + messageHook(name, 'output.parts[0].text += " 2";') +
  commandHook(name, 'output.parts[0].text += " 1";');

const COMMAND_ROWS = {
  "config adds a command, with its routing": {
    members: ["config"],
    ...command("routes", "", { keys: 'agent: "helper", model: "acme/large"' }),
    gives: { prompt: "routes a b", agent: "helper", model: "acme/large" },
  },
  "config is given the user's settings": {
    ...asks(
      "settings",
      json("[seen.username, seen.share, seen.command.mine]"),
      "config(config) { seen = config; },",
      "let seen;",
    ),
    gives: '["Ada","disabled",{"template":"Mine"}]',
  },
  "config is not given what Markdown files define": {
    ...asks(
      "markdown",
      json("[Boolean(seen.command.ready), Boolean(seen.agent.helper)]"),
      "config(config) { seen = config; },",
      "let seen;",
    ),
    gives: "[false,false]",
    host: { gives: "[true,true]", why: "slash reads a command's or an agent's file only when it is called" },
  },
  "config runs before a later file starts": {
    files: {
      [`${USERS}/plugins/early.js`]: source("config() { globalThis.sawProject = globalThis.hasStarted; }"),
      ...file("early", tool("early", "String(globalThis.sawProject)"), "globalThis.hasStarted = true;"),
    },
    tool: "early",
    gives: "undefined",
    host: { gives: "true", why: "slash loads each file apart, so that one that hangs costs only itself" },
  },
  "a command file beats a plugin's command": {
    ...command("taken", "", { files: { "/taken": "From the file" } }),
    command: "/taken",
    gives: "From the file",
    host: { gives: "taken", why: "a template never waits for code to load" },
  },
  "command.execute.before is told of the call": {
    members: [BEFORE],
    ...command(
      "told",
      commandHook("told", `output.parts[0].text = ${json("[Object.keys(call), call.arguments, output.parts]")};`),
    ),
    gives: '[["command","sessionID","arguments"],"a b",[{"type":"text","text":"told a b"}]]',
  },
  "a throw with no note fails the command": {
    ...command("denied", commandHook("denied", 'throw new Error("not now");')),
    gives: { error: /not now/ },
  },
  "chat.message edits the prompt": {
    members: ["chat.message"],
    ...command(
      "message",
      messageHook(
        "message",
        `output.parts[0].text = ${
          json("[call.agent, call.model, output.message.role, output.parts[0].messageID === output.message.id]")
        };`,
      ),
      { keys: 'model: "acme/large"' },
    ),
    gives: { prompt: '["build",{"providerID":"acme","modelID":"large"},"user",true]', model: "acme/large" },
  },
  "chat.message can route the prompt": {
    ...command(
      "moved",
      messageHook(
        "moved",
        'output.message.agent = "helper"; output.message.model = { providerID: "acme", modelID: "large" };',
      ),
    ),
    gives: { prompt: "moved a b", agent: "helper", model: "acme/large" },
  },
  "chat.message sees a note too": {
    ...command(
      "heard",
      commandHook("heard", note(text('"aside"'))) + messageHook("aside", 'output.parts[0].text += "!";'),
    ),
    gives: "aside!\n\nheard a b",
  },
  "the three hooks run in order": {
    members: [MESSAGES],
    ...command("order", ALL_THREE("order")),
    gives: "order a b 1 2 3",
  },
  "another plugin's hooks run too": {
    ...command("scope", "", { files: file("onlooker", ALL_THREE("scope")) }),
    gives: "scope a b 1 2 3",
  },
  "a new list of parts or of messages is ignored": {
    ...command(
      "same",
      commandHook("same", "output.parts = [];") + messageHook("same", "output.parts = [];") +
        messagesHook("same", "output.messages = [];"),
    ),
    gives: "same a b",
  },
  "an added part is sent unless it is ignored": {
    ...command(
      "parts",
      commandHook(
        "parts",
        `output.parts.push(${text('"Hidden"', "ignored: true")}, ${text('"Added"', "synthetic: true")});`,
      ),
    ),
    gives: "parts a b\n\nAdded",
  },
  "no hook sees a command file": {
    files: { "/unseen": "unseen", ...file("unseen", ALL_THREE("unseen")) },
    command: "/unseen",
    gives: "unseen",
    host: { gives: "unseen 1 2 3", why: "a template never waits for code to load" },
  },
  "the hooks that manage a session are never called": {
    members: ["event", "chat.params", "chat.headers", "tool.definition", "experimental.chat.system.transform"],
    ...asks(
      "inert",
      "String(called.size)",
      ["event", "chat.params", "chat.headers", "tool.definition", "experimental.chat.system.transform"]
        .map((name) => `async "${name}"() { called.add("${name}"); },`).join(""),
      "const called = new Set();",
    ),
    gives: "0",
    host: { gives: "5", why: "slash makes no request to a model" },
  },
  "dispose is not called while the plugin is in use": {
    members: ["dispose"],
    ...asks("open", "state", 'dispose() { state = "closed"; },', 'let state = "open";'),
    gives: "open",
  },
};

const skill = (name) => ({ [`extra/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Demo\n---\nDo ${name}.` });

const CONFIGURATION_ROWS = {
  "options have variables and files filled in": {
    members: ["options"],
    files: { "keyed.js": source(tool("keyed", json("options"))), "key.txt": "abc\n" },
    tool: "keyed",
    gives: '{"lang":"C.UTF-8","more":["Bearer abc",""]}',
  },
  "a path has them filled in too": { files: { "abc.js": source(tool("found", '"ran"')) }, tool: "found", gives: "ran" },
  "a path may start with file:": {
    files: {
      "vendor/kit/package.json": { name: "kit", version: "1.0.0", type: "module", main: "main.js" },
      "vendor/kit/main.js": source(tool("kit", '"ran"')),
    },
    tool: "kit",
    gives: "ran",
  },
  "an entry of skills.paths may be a skill's own folder": {
    files: skill("tidy"),
    command: "/tidy",
    gives: /Do tidy\./,
  },
  "config can add skills": {
    members: ["skills.paths"],
    files: { ...skill("added"), ...file("skills", 'config(config) { config.skills.paths.push("./extra/added"); }') },
    command: "/added",
    gives: /Do added\./,
  },
  "the hooks run on a skill that a plugin added": {
    files: {
      ...skill("hooked"),
      ...file(
        "hooked_skill",
        'config(config) { config.skills.paths.push("./extra/hooked"); },' +
          commandHook("hooked", `output.parts.unshift(${text("`Skilled ${call.arguments}`")});`) +
          messagesHook("Skilled", `parts.unshift({ ...parts[0], text: "First" });`),
      ),
    },
    command: "/hooked a b",
    gives: /^First\n\nSkilled a b\n\n[^]*Do hooked\./,
  },
};

export const OPENCODE1_PLUGINS = {
  files: {
    "opencode.json": {
      username: "Ada",
      share: "disabled",
      command: { mine: { template: "Mine" } },
      skills: { paths: ["./extra/tidy"] },
      plugin: [
        ["./keyed.js", { lang: "{env:LANG}", more: ["Bearer {file:key.txt}", "{env:UNSET}"] }],
        "./{file:key.txt}.js",
        "file:./vendor/kit",
      ],
    },
  },
  rows: { ...TOOL_ROWS, ...INPUT_ROWS, ...CLIENT_ROWS, ...TOOL_HOOK_ROWS, ...COMMAND_ROWS, ...CONFIGURATION_ROWS },
};
