import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { it } from "node:test";
import { command, mod, outputs, plugin, tool } from "../support/code.ts";
import { toolText, withClient } from "../support/mcp_client.ts";
import { isRunning, NOT_OFFLINE, project, until } from "../support/project.ts";
import { pidOf, WITH_FIFOS, WITH_SIGNALS } from "../support/system.ts";

it("every command is a prompt, in files or in code", () =>
  withClient(
    project({ "/git/sync": "Sync $1 to $2", "~/.letta/mods/a.js": mod(outputs("say", "ctx.args")) }),
    async (client, get) => {
      assert.deepEqual((await client.listPrompts()).prompts.map(({ name }) => name), ["git/sync", "say"]);
      assert.equal(await get("git/sync", { arguments: `"a b" it's` }), "Sync a b to it's");
      assert.equal(await get("say", { arguments: "hi" }), "hi");
    },
  ));

it("Claude Code is offered an argument a word, and Gemini CLI one that is required", async () => {
  const here = project({ "/go": "Go $ARGUMENTS" });
  await withClient(here, async (client, get) => {
    const declared = (await client.listPrompts()).prompts[0].arguments;
    const fill = (words) => Object.fromEntries(words.map((word, index) => [declared[index].name, word]));
    assert.equal(await get("go", fill(Array(60).fill("on"))), `Go${" on".repeat(60)}`);
    await assert.rejects(get("go", fill(declared.map(() => "on"))), /no more than 199 words/);
  }, "claude-code");
  await withClient(here, async (client) => {
    assert.deepEqual((await client.listPrompts()).prompts[0].arguments.map(({ required }) => required), [true]);
  }, "gemini-cli-mcp-client");
});

it("OpenCode 2 is offered an argument a word, and OpenCode 1, which would run them all, no prompts", async () => {
  const here = project({ "/go": "Go $ARGUMENTS" });
  const offers = (expected) => async (client) =>
    assert.deepEqual((await client.listPrompts()).prompts.map((prompt) => prompt.arguments.length), expected);
  await withClient(here, offers([200]), "opencode", "2.2.5");
  await withClient(here, offers([]), "opencode", "1.19.5");
});

it("Code Mode tools are behind execute, and the others stand alone", () => {
  const direct = tool(
    "direct",
    "() => ({ output: { n: 1 } })",
    'options: { codemode: false }, output: { type: "object" },',
  );
  return withClient(
    project({ ".opencode/plugins/a.js": plugin("a", direct + tool("two", '() => ({ content: "2" })')) }),
    async (client) => {
      const { tools } = await client.listTools();
      assert.deepEqual(tools.map(({ name }) => name), ["direct", "execute"]);
      assert.match(tools[1].description, /tools\["two"\].*About two/);
      assert.deepEqual((await client.callTool({ name: "direct", arguments: {} })).structuredContent, { n: 1 });
      assert.equal(await toolText(client, "execute", { code: "await tools.two() * 2" }), "4");
    },
  );
});

it("an edit shows at once, and the client is told", () => {
  const version = (text) => ({ "/go": text, ".opencode/lib.js": `export default "${text}"` });
  const here = project({
    ...version("one"),
    ".opencode/plugins/a.js": plugin("a", tool("t", "() => ({ content })"), 'import content from "../lib.js";'),
  });
  return withClient(here, async (client, get) => {
    const told = new Set();
    for (const list of ["prompts", "tools"]) {
      client.setNotificationHandler(`notifications/${list}/list_changed`, () => {
        told.add(list);
      });
    }
    const both = async () => [await get("go"), await toolText(client, "t")];
    assert.deepEqual(await both(), ["one", "one"]);
    here.write(version("two"));
    assert.deepEqual(await both(), ["two", "two"]);
    await until(() => told.size === 2);
  });
});

it("progress and cancellation are passed on", () => {
  const execute = `async (_, { progress, signal }) => {
    await progress({ step: 1 });
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    fs.writeFileSync("aborted", "");
  }`;
  const here = project({
    "/slow": `!\`echo ${pidOf("$$")} > pid; sleep 60\``,
    ".opencode/plugins/a.js": plugin("a", tool("slow", execute), 'import fs from "fs";'),
  });
  return withClient(here, async (client) => {
    const cancelTool = new AbortController();
    await assert.rejects(
      client.callTool({ name: "slow", arguments: {} }, {
        signal: cancelTool.signal,
        onprogress: () => cancelTool.abort(),
      }),
    );
    await until(() => here.exists("aborted"));

    const cancelPrompt = new AbortController();
    const refused = assert.rejects(client.getPrompt({ name: "slow" }, { signal: cancelPrompt.signal }));
    await until(() => here.exists("pid") && here.read("pid"));
    cancelPrompt.abort();
    await refused;
    await until(() => !isRunning(here.read("pid")));
  });
});

it("it goes on after a failure, even one that ends the code's process", () => {
  const tools = tool("crash", '() => process.kill(process.pid, "SIGKILL")') +
    tool("fine", '() => ({ content: "fine" })');
  return withClient(project({ "/go": "Go", ".opencode/plugins/a.js": plugin("a", tools) }), async (client, get) => {
    await assert.rejects(get("og"), /unknown command "og"; did you mean go/);
    assert.equal((await client.callTool({ name: "crash", arguments: {} })).isError, true);
    assert.equal(await toolText(client, "fine"), "fine");
    assert.equal(await get("go"), "Go");
  });
});

it("an untrusted command is an error until slash trust", () => {
  const here = project({ "/go": "!`echo ran`" }, { trusted: false });
  return withClient(here, async (_, get) => {
    await assert.rejects(get("go"), /slash trust/);
    here.slash("trust");
    assert.equal(await get("go"), "ran");
  });
});

it("an argument that a prompt does not have is refused, and not dropped", () =>
  withClient(
    project({ "/go": "Go $1" }),
    (_, get) => assert.rejects(get("go", { topic: "x" }), /no argument "topic"/),
  ));

it("a direct tool named execute can still be called", () =>
  withClient(
    project({
      ".opencode/plugins/a.js": plugin(
        "a",
        tool("execute", '() => ({ content: "own" })', "options: { codemode: false },"),
      ),
    }),
    async (client) => {
      const [{ name }] = (await client.listTools()).tools;
      assert.equal(await toolText(client, name), "own");
    },
  ));

it("a tool that computes for long is not taken for stuck by the next call", () => {
  const slow = tool(
    "slow",
    '() => { for (const end = Date.now() + 1800; Date.now() < end;); return { content: "done" }; }',
  );
  return withClient(project({ ".opencode/plugins/a.js": plugin("a", slow) }), async (client) => {
    await client.listTools();
    const call = () => toolText(client, "slow");
    const later = new Promise((resolve) => setTimeout(resolve, 200)).then(call);
    assert.deepEqual(await Promise.all([call(), later]), ["done", "done"]);
  });
});

it("code that is caught in a loop costs only its own call", () => {
  const here = project({ "~/.letta/mods/a.js": mod(command("spin", "() => { for (;;); }") + outputs("hi", '"hi"')) });
  return withClient(here, async (client, get) => {
    await get("hi");
    await assert.rejects(client.getPrompt({ name: "spin" }, { timeout: 300 }));
    await until(async () => await client.getPrompt({ name: "hi" }, { timeout: 5000 }).catch(() => false));
  });
});

it("script after script runs, each with many calls at once and the language's globals", () =>
  withClient(
    project({ ".opencode/plugins/a.js": plugin("a", tool("two", '() => ({ content: "2" })')) }),
    async (client) => {
      const code = `const all = await Promise.all(Array.from({ length: 20 }, () => tools.two()));
        const text = structuredClone(all).join("") + new URL("a:b");
        const bytes = new TextEncoder().encode(text);
        return atob(btoa(new TextDecoder().decode(bytes)));`;
      for (let run = 0; run < 10; run++) {
        assert.equal(await toolText(client, "execute", { code }), `${"2".repeat(20)}a:b`);
      }
    },
  ));

const MIB = 1024 * 1024;
const request = (id, method, params) => JSON.stringify({ method, params, jsonrpc: "2.0", id });
const HELLO = [
  request(0, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "t", version: "1" },
  }),
  request(undefined, "notifications/initialized"),
];
const DIRECT = "options: { codemode: false },";

/** Pipes lines into the server, with no final line end, and gives the answers by id. */
function answersTo(here, lines) {
  here.write({ requests: [...HELLO, ...lines].join("\n") });
  const { stdout } = here.shell("cat requests | slash mcp").prints(/"id":0/);
  const answers = stdout.trim().split("\n").map((line) => JSON.parse(line));
  return new Map(answers.map((answer) => [answer.id, answer]));
}

it("a request is served up to the prompt's limit, and a larger one costs only itself", () => {
  const get = (id, text) => request(id, "prompts/get", { name: "go", arguments: { arguments: text } });
  // On the wire this is over the limit, since each control character takes six bytes there.
  const fits = "\x01".repeat(MIB) + "a".repeat(31 * MIB);
  const answers = answersTo(project({ "/go": "$ARGUMENTS" }), [
    get(1, fits),
    get("big", "a".repeat(33 * MIB)),
    request(3, "ping"),
  ]);
  assert.ok(answers.get(1).result.messages[0].content.text === fits);
  assert.equal(answers.get(null).error.message, "the request is over the limit of 32 MiB");
  assert.deepEqual(answers.get(3).result, {});
});

it("a line that is no request is answered with an error", () => {
  const answers = answersTo(project(), ["{oops", "", '{"jsonrpc":"2.0","id":1,"method":7}', request(2, "ping")]);
  assert.deepEqual([...answers.keys()].map(String).sort(), ["0", "1", "2", "null"]);
  assert.equal(answers.get(null).error.code, -32700);
  assert.equal(answers.get(1).error.code, -32600);
});

it("a client that closes stdin still gets its slow answers", () => {
  const answers = answersTo(project({ "/go": "!`sleep 2.5; echo late`" }), [request(1, "prompts/get", { name: "go" })]);
  assert.equal(answers.get(1).result.messages[0].content.text, "late");
});

/** A command and a tool that never finish. Each process that is involved writes its id to a file. */
const LINGERING = {
  "/slow": "!`echo $PPID > server; echo $$ > block; sleep 60`",
  ".opencode/plugins/a.js": plugin(
    "a",
    tool(
      "slow",
      `() => new Promise(() => {
        fs.writeFileSync("code", String(process.pid));
        fs.writeFileSync("started", String(Bun.spawn(["sleep", "60"]).pid));
      })`,
    ),
    'import fs from "fs";',
  ),
};

/**
 * Sends the requests and waits until the named files hold process ids. Then it calls `leave`, and asserts that all those
 * processes end.
 */
async function assertAllEnd(here, input, requests, names, leave) {
  input.write(`${[...HELLO, ...requests].join("\n")}\n`);
  await until(() => names.every((name) => here.exists(name) && here.read(name)));
  leave();
  const running = () => names.filter((name) => isRunning(here.read(name)));
  try {
    await until(() => !running().length, () => `the end of ${running()}`);
  } finally {
    for (const name of running()) Deno.kill(Number(here.read(name)), "SIGTERM");
  }
}

const SLOW_TOOL = request(1, "tools/call", { name: "slow" });
const SLOW_PROMPT = request(2, "prompts/get", { name: "slow" });
const EVERYTHING = ["server", "block", "code", "started"];

it("it ends with all that it started when its client is gone", WITH_SIGNALS, async () => {
  const here = project(LINGERING);
  const { child, done } = here.start("mcp");
  await assertAllEnd(here, child.stdin, [SLOW_TOOL, SLOW_PROMPT], EVERYTHING, () => {
    child.stdin.destroy();
    child.stdout.destroy();
  });
  // A crash would skip the clean-up, and yet the processes might end by luck.
  const { status, stderr } = await done;
  assert.equal(status, 0, stderr);
});

it("it ends when its client is killed, even if another process holds stdin open", {
  skip: NOT_OFFLINE.skip || WITH_FIFOS.skip,
}, async () => {
  const here = project(LINGERING);
  const script = "mkfifo in out; exec 4<> in; cat <&0 > in & slash mcp < in > out & exec cat out";
  const client = spawn("bash", ["-c", script], {
    cwd: here.root,
    env: here.env,
    stdio: ["pipe", "ignore", "ignore"],
  });
  await assertAllEnd(here, client.stdin, [SLOW_TOOL, SLOW_PROMPT], EVERYTHING, () => client.kill("SIGKILL"));
  client.stdin.destroy();
});

it("what a tool started ends even when slash is killed", WITH_SIGNALS, async () => {
  const here = project(LINGERING);
  const { child } = here.start("mcp");
  await assertAllEnd(here, child.stdin, [SLOW_TOOL], ["code", "started"], () => child.kill("SIGKILL"));
});

const LOOPS = [
  ["at once", "", { name: "spin" }],
  ["later", "await sleep(1000);", { name: "spin" }],
  ["later, in a script,", "await sleep(1000);", { name: "execute", arguments: { code: "await tools.spin()" } }],
];

for (const [when, before, spin] of LOOPS) {
  it(`a cancelled tool that loops ${when} holds up neither the call beside it nor later ones`, () => {
    const tools = tool("wait", '() => new Promise(() => fs.writeFileSync("waiting", ""))') +
      tool(
        "spin",
        `async () => {
          fs.writeFileSync("begun", "");
          ${before}
          fs.writeFileSync("spinning", String(process.pid));
          for (;;);
        }`,
      ) +
      tool("fine", '() => ({ content: "fine" })');
    const here = project({
      ".opencode/plugins/a.js": plugin("a", tools, 'import fs from "fs"; import { sleep } from "bun";'),
    });
    return withClient(here, async (client) => {
      const call = (name) => client.callTool({ name, arguments: {} }, { timeout: 30_000 });
      const beside = call("wait");
      await until(() => here.exists("waiting"));
      const cancel = new AbortController();
      const refused = assert.rejects(client.callTool(spin, { signal: cancel.signal }));
      await until(() => here.exists("begun"));
      cancel.abort();
      await refused;
      await until(() => here.exists("spinning"));
      assert.equal((await call("fine")).content[0].text, "fine");
      assert.match((await beside).content[0].text, /wait failed: .*another call in it did not stop/);
      await until(() => !isRunning(here.read("spinning")));
    });
  });
}

it("cancelling a call that waits behind a long computation spares that, and the call never runs", () => {
  const compute = `() => {
    fs.writeFileSync("computing", "");
    for (const end = Date.now() + 6000; Date.now() < end;);
    return { content: "done" };
  }`;
  const tools = tool("long", compute) + tool("mark", '() => fs.writeFileSync("ran", "")') +
    tool("fine", '() => ({ content: "fine" })');
  const here = project({ ".opencode/plugins/a.js": plugin("a", tools, 'import fs from "fs";') });
  return withClient(here, async (client) => {
    const long = client.callTool({ name: "long", arguments: {} });
    await until(() => here.exists("computing"));
    await assert.rejects(client.callTool({ name: "mark", arguments: {} }, { timeout: 500 }));
    assert.equal((await long).content[0].text, "done");
    await client.callTool({ name: "fine", arguments: {} });
    assert.ok(!here.exists("ran"));
  });
});

it("a tool that asks for approval runs when the user types the call, and not over MCP", async () => {
  const here = project({
    "~/.letta/mods/a.js": mod(
      `letta.permissions.register({ id: "p", check: ({ args }) => ({ decision: args.decision, reason: "risky" }) });
      letta.tools.register({ name: "wipe", description: "Wipe", run() { fs.writeFileSync("ran", ""); return "wiped"; } });`,
      'import fs from "fs";',
    ),
    ".opencode/tools/push.js": `import fs from "fs"; export default { description: "Push", args: {},
      async execute(_, { ask }) { await ask({ permission: "push" }); fs.writeFileSync("ran", ""); return "pushed"; } };`,
  });
  await withClient(here, async (client) => {
    const calls = [["wipe", { decision: "ask" }], ["wipe", { decision: "alwaysAsk" }], ["push", {}]];
    for (const [name, input] of calls) {
      const code = `await tools.${name}(${JSON.stringify(input)})`;
      for (const call of [{ name, arguments: input }, { name: "execute", arguments: { code } }]) {
        const { isError, content } = await client.callTool(call);
        assert.equal(isError, true);
        assert.match(content[0].text, /asks for the user's approval, and slash cannot ask anyone over MCP/);
      }
    }
    assert.ok(!here.exists("ran"));
    assert.equal(await toolText(client, "wipe", { decision: "allow" }), "wiped");
  });
  here.slash("tool", "call", "wipe", "decision=ask").prints("wiped");
  here.slash("tool", "execute", 'await tools.wipe({ decision: "ask" }) + await tools.push()').prints("wipedpushed");
});

it("under --strict a warning fails a tool's call", () => {
  const fine = tool("t", '() => ({ content: "fine" })', DIRECT);
  const here = project({ ".opencode/plugins/a.js": plugin("a", fine), ".opencode/plugins/b.js": "export default {" });
  here.write({ requests: `${[...HELLO, request(1, "tools/call", { name: "t" })].join("\n")}\n` });
  here.shell("slash mcp --strict < requests").prints(/--strict fails on this warning/);
});

it("an agent is not handed back its own plugins, and another agent gets them", async () => {
  const here = project({
    "/own": "Own",
    "~/.claude/skills/kit/.claude-plugin/plugin.json": { name: "kit" },
    "~/.claude/skills/kit/commands/hello.md": "Hello",
    "opencode.json": { plugin: ["pkg"] },
    "node_modules/pkg/package.json": { name: "pkg", type: "module", main: "index.js" },
    "node_modules/pkg/index.js": plugin("pkg", tool("packaged", "() => {}", "options: { codemode: false },")),
  });
  for (const [name, prompts, toolCount] of [["claude-code", ["own"], 1], ["opencode", ["kit:hello", "own"], 0]]) {
    await withClient(
      here,
      async (client) => {
        assert.deepEqual((await client.listPrompts()).prompts.map((prompt) => prompt.name), prompts);
        assert.equal((await client.listTools()).tools.length, toolCount);
      },
      name,
      "2.0.0",
    );
  }
});

it("an unknown tool or cursor is an error of the protocol", () =>
  withClient(project({ "/go": "Go" }), async (client) => {
    await assert.rejects(client.callTool({ name: "nothing" }), { code: -32602 });
    await assert.rejects(client.listPrompts({ cursor: "made-up" }), { code: -32602 });
    await assert.rejects(client.listTools({ cursor: "made-up" }), { code: -32602 });
  }));

it("output that breaks its schema is no success, even in a script", () => {
  const count = tool("count", '() => ({ output: "many" })', 'output: { type: "number" },');
  return withClient(project({ ".opencode/plugins/a.js": plugin("a", count) }), async (client) => {
    for (const call of [{ name: "count" }, { name: "execute", arguments: { code: "await tools.count()" } }]) {
      const { isError, content } = await client.callTool(call);
      assert.equal(isError, true);
      assert.match(content[0].text, /does not fit its schema/);
    }
  });
});

it("a command with a signature offers its arguments by name", async () => {
  const hinted = (hint, body) => `---\nargument-hint: "${hint}"\n---\n${body}`;
  const here = project({
    "/fix": hinted("<issue> [priority] [owner]", "Fix $1 at ($2) by $3"),
    "/free": hinted("<issue> or a URL", "See $1"),
    "/lint": hinted("[level] [files...]", "!`printf '<%s>' $ARGUMENTS`"),
    "/twice": hinted("<file> <file>", "$1 $2"),
    "~/.codex/prompts/port.md": hinted("SRC=<file> [TO=<language>]", "Port $SRC to $TO"),
  });
  await withClient(here, async (client, get) => {
    const { prompts } = await client.listPrompts();
    const declared = prompts.map((prompt) =>
      prompt.arguments.map(({ name, required }) => name + (required ? "!" : ""))
    );
    assert.deepEqual(declared, [["issue!", "priority", "owner"], ["arguments"], ["level", "files..."], ["SRC!", "TO"], [
      "arguments",
    ]]);
    assert.equal(await get("fix", { owner: "Ada", issue: `it's "a b"` }), `Fix it's "a b" at () by Ada`);
    assert.equal(await get("fix", { arguments: "1 high Ada" }), "Fix 1 at (high) by Ada");
    assert.equal(await get("lint", { level: "", "files...": 'a "b c"' }), "<a><b c>");
    assert.equal(await get(prompts[3].name, { SRC: "a b.c", TO: "Go" }), "Port a b.c to Go");
    await assert.rejects(get("fix", { issue: "", owner: "Ada" }), { code: -32602, message: /"issue"/ });
  });
  await withClient(here, async (client) => {
    assert.deepEqual((await client.listPrompts()).prompts[0].arguments.map(({ name }) => name), ["arguments"]);
  }, "gemini-cli-mcp-client");
});

it("a field keeps its position for a block that counts the arguments in the shell's way", () => {
  const here = project({
    "~/.claude/commands/range.md": '---\nargument-hint: "[from] [to]"\n---\n!`echo "${1:-main}..${2:-HEAD}"`',
  });
  return withClient(here, async (_client, get) => {
    assert.equal(await get("range", { to: "v2" }), "main..v2");
    await assert.rejects(get("range", { "01": "v1" }), { code: -32602, message: /"01"/ });
  });
});

it("a server gives the commands that a mod's data has now, and otherwise lets the code keep its state", () => {
  const snippets = `for (const id of fs.readdirSync("snips")) {
    const output = fs.readFileSync("snips/" + id, "utf8");
    letta.commands.register({ id, description: "A snippet", run: () => ({ type: "output", output }) });
  }`;
  const here = project({
    "~/.letta/mods/a.js": mod(snippets, 'import * as fs from "node:fs";'),
    "~/.letta/mods/b.js": mod(`let count = 0; ${outputs("count", "++count")}`),
    "snips/first": "One",
  });
  return withClient(here, async (client, get) => {
    let isTold = false;
    client.setNotificationHandler("notifications/prompts/list_changed", () => void (isTold = true));
    const names = async () => (await client.listPrompts()).prompts.map(({ name }) => name).join();
    assert.deepEqual([await get("count"), await names(), await get("count")], ["1", "count,first", "2"]);
    here.write({ "snips/second": "Two" });
    await until(() => isTold);
    assert.equal(await names(), "count,first,second");
    here.write({ "snips/third": "Three" });
    assert.equal(await get("third"), "Three");
    here.write({ "snips/first": "Edited" });
    assert.equal(await get("first"), "Edited");
  });
});
