import { askCodex } from "./codex_server.ts";
import { inAcpSession, inInterface } from "./type_into.ts";

/** A plugin that both versions of OpenCode load. It registers the command `name`, which says hello to its arguments. */
export function openCodePlugin(name) {
  return `export default {
    id: "${name}",
    server: async () => ({
      config(config) {
        config.command = { ...config.command, ${name}: { template: "Hello, $ARGUMENTS." } };
      },
    }),
    async setup({ command, session }) {
      const execute = ({ sessionID, prompt }) => session.prompt({ sessionID, text: "Hello, " + prompt.text + "." });
      await command.transform((commands) => commands.add({ name: "${name}", execute }));
    },
  };`;
}

/** OpenCode loads plugins in the background, the project's last. Its menu is whole once it has this one's command. */
export const LAST_PLUGIN = { ".opencode/plugins/last.js": openCodePlugin("last") };

function opencode(here) {
  return inAcpSession(here, "last", (_send, offered) => [...offered]);
}

async function claude(here) {
  const { stdout } = await here.sentBy("claude", "-p", "Hello", "--output-format", "stream-json", "--verbose");
  const events = stdout.trim().split("\n").map((line) => JSON.parse(line));
  return events.find(({ subtype }) => subtype === "init").slash_commands;
}

function gemini(here) {
  return inInterface(here, async (terminal, pick) => {
    await pick("/help", /For help on gemini-cli/);
    await terminal.sees(/For a full list of shortcuts/);
    const withScrollback = terminal.screen("-S", "-");
    return Array.from(withScrollback.matchAll(/^│ {2}\/(\S+)/gm), ([, name]) => name);
  });
}

async function codex(here) {
  const { data } = await askCodex(here, "skills/list", { cwds: [here.root] });
  return data[0].skills.filter(({ enabled }) => enabled).map(({ name }) => name);
}

/** The names that the agent itself offers its user, the built-in ones included. */
export function menuOf(here) {
  return { opencode, claude, gemini, codex }[here.name](here);
}
