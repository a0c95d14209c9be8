import { Plugin } from "@opencode/plugin";
import { spawnSync } from "node:child_process";

export default Plugin.define({
  id: "example.run-program",
  async setup(ctx) {
    await ctx.tool.transform((tools) => {
      tools.add({
        name: "run_program",
        description: "Run a program from the project root",
        input: {
          type: "object",
          properties: { program: { type: "string" }, args: { type: "array", items: { type: "string" } } },
          required: ["program"],
          additionalProperties: false,
        },
        output: {
          type: "object",
          properties: { stdout: { type: "string" }, stderr: { type: "string" }, exitCode: { type: "integer" } },
          required: ["stdout", "stderr", "exitCode"],
        },
        execute({ program, args = [] }) {
          const run = spawnSync(program, args, { cwd: ctx.location.project.directory, encoding: "utf8" });
          if (run.error) throw run.error;
          return { output: { stdout: run.stdout, stderr: run.stderr, exitCode: run.status ?? 1 } };
        },
      });
    });
  },
});
