// What OpenCode 2 and slash give for each member of the version 2 plugin API.
import { plugin, tool } from "./code.ts";

const DIRECT = "options: { codemode: false },";
const file = (id, body, top) => ({ [`.opencode/plugins/${id}.js`]: plugin(id, body, top) });

/** A row whose command has this body. There, `say(text)` sends a prompt. */
function command(name, body) {
  const say = "const say = (text, more) => ctx.session.prompt({ sessionID, text, ...more });";
  const execute = `async ({ sessionID, prompt, delivery }) => { ${say} ${body} }`;
  const add = `await ctx.command.transform((commands) => commands.add({ name: "${name}", execute: ${execute} }));`;
  return { files: file(name, add), command: `/${name} a b` };
}

export const OPENCODE2_PLUGINS = {
  rows: {
    "a command sends a prompt": { ...command("hi", "await say(`Hi ${prompt.text}`)"), gives: "Hi a b" },
    "a command sends nothing": { ...command("quiet", ""), gives: null },
    "a command throws": { ...command("boom", 'throw new Error("Boom")'), gives: { error: /Boom/ } },
    "a command file is routed": {
      files: { "/inner": "---\nagent: helper\nmodel: acme/large\n---\nInner" },
      command: "/inner",
      gives: { prompt: "Inner", agent: "helper", model: "acme/large" },
    },
    "a tool answers": {
      files: file("ping", tool("ping", 'async () => ({ content: "pong" })', DIRECT)),
      tool: "ping",
      gives: "pong",
    },
    "a tool throws": {
      files: file("bad", tool("bad", 'async () => { throw new Error("Bad"); }', DIRECT)),
      tool: "bad",
      gives: { error: /Bad/ },
    },
    "a script calls a tool": {
      files: file("one", tool("one", 'async () => ({ content: "1" })')),
      script: "await tools.one()",
      gives: "1",
    },
  },
};
