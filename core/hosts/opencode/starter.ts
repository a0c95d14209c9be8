import { usageError } from "../../base/failure.ts";
import type { CodeStarter } from "../../model/host.ts";

/** What `slash new --tool` writes. */
export function starterTool(name: string): CodeStarter {
  if (!/^\w[\w-]{0,63}$/.test(name)) {
    throw usageError(`"${name}" cannot be the name of a tool: use letters, digits, _ and -`);
  }
  const text = `import { Plugin } from "@opencode/plugin";

export default Plugin.define({
  id: "local.${name}",
  async setup(ctx) {
    await ctx.tool.transform((tools) => {
      tools.add({
        name: "${name}",
        description: "Greet someone",
        input: { type: "object", properties: { who: { type: "string" } }, additionalProperties: false },
        execute: async ({ who = "world" }) => ({ content: \`Hello, \${who}\` }),
      });
    });
  },
});
`;
  return { path: `plugins/${name}.ts`, text, isUserOnly: false, call: ["tool", "call", name] };
}
