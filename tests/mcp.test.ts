import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import assert from "node:assert/strict";
import { it } from "node:test";
import { command, mod, outputs, plugin, tool } from "./support/code.ts";
import { isRunning, project, until } from "./support/project.ts";

async function withClient(here, use, name = "test", version = "1") {
  const client = new Client({ name, version });
  await client.connect(
    new StdioClientTransport({ command: here.bin, args: ["mcp"], cwd: here.root, env: here.env, stderr: "ignore" }),
  );
  const get = async (name, given) => (await client.getPrompt({ name, arguments: given })).messages[0].content.text;
  try {
    await use(client, get);
  } finally {
    await client.close();
  }
}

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
      assert.equal(
        (await client.callTool({ name: "execute", arguments: { code: "await tools.two() * 2" } })).content[0].text,
        "4",
      );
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
      client.setNotificationHandler(`notifications/${list}/list_changed`, () => void told.add(list));
    }
    const both = async () => [await get("go"), (await client.callTool({ name: "t", arguments: {} })).content[0].text];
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
    "/slow": "!`echo $$ > pid; sleep 60`",
    ".opencode/plugins/a.js": plugin("a", tool("slow", execute), 'import fs from "fs";'),
  });
  return withClient(here, async (client) => {
    const [first, second] = [new AbortController(), new AbortController()];
    await assert.rejects(
      client.callTool({ name: "slow", arguments: {} }, { signal: first.signal, onprogress: () => first.abort() }),
    );
    await until(() => here.exists("aborted"));
    const refused = assert.rejects(client.getPrompt({ name: "slow" }, { signal: second.signal }));
    await until(() => here.exists("pid") && here.read("pid"));
    second.abort();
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
    assert.equal((await client.callTool({ name: "fine", arguments: {} })).content[0].text, "fine");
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
      assert.equal((await client.callTool({ name, arguments: {} })).content[0].text, "own");
    },
  ));

it("a tool that computes for long is not taken for stuck by the next call", () => {
  const slow = tool(
    "slow",
    '() => { for (const end = Date.now() + 1800; Date.now() < end;); return { content: "done" }; }',
  );
  return withClient(project({ ".opencode/plugins/a.js": plugin("a", slow) }), async (client) => {
    await client.listTools();
    const call = async () => (await client.callTool({ name: "slow", arguments: {} })).content[0].text;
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
      return atob(btoa(new TextDecoder().decode(new TextEncoder().encode(structuredClone(all).join("") + new URL("a:b")))));`;
      for (let run = 0; run < 10; run++) {
        assert.equal(
          (await client.callTool({ name: "execute", arguments: { code } })).content[0].text,
          `${"2".repeat(20)}a:b`,
        );
      }
    },
  ));
