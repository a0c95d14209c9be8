// A `prompt` result goes to the agent.
export default function activate(letta) {
  if (!letta.capabilities.commands) return;

  return letta.commands.register({
    id: "standup",
    description: "Write my stand-up note from the git log",
    args: "[since]",
    run: (ctx) => ({
      type: "prompt",
      content: `Read my commits since ${ctx.args || "yesterday"}, and write a stand-up note of three lines.`,
    }),
  });
}
