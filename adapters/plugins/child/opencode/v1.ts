import { basename, extname } from "node:path";
import { isRecord } from "../../../../core/base/is_record.ts";
import { shell } from "../bun_shell.ts";
import { addDisposer, type Owner, ownHost } from "../registry.ts";
import { schemaOf, schemaOfFields } from "../schema.ts";
import { anyInterface, cannotAsk, needsHost, type Written } from "../values.ts";
import { runGuarded, toolName } from "./hooks.ts";
import { configure } from "./v1_config.ts";

const RUN_HOOKS = ["tool.execute.before", "tool.execute.after", "command.execute.before"];

function addTool(owner: Owner, given: string, written: unknown): void {
  if (!isRecord(written) || typeof written.execute !== "function" || !("description" in written || "args" in written)) {
    return;
  }
  const { cwd: directory, project: worktree } = owner.registry.surroundings;
  const { args = {}, execute } = written;
  const name = toolName(given);
  ownHost(owner).tools.add(owner, name, {
    name,
    path: [name],
    description: String(written.description ?? ""),
    input: "~standard" in Object(args) ? schemaOf(args) : schemaOfFields(Object(args)),
    output: null,
    codemode: true,
    async run(input, { signal: abort, caller }) {
      const ask = () => caller === "user" ? Promise.resolve() : Promise.reject(cannotAsk(`the tool ${name}`));
      const { content } = await runGuarded(owner, name, input, async (input, ids) => {
        const context = { ...ids, callID: ids.id, directory, worktree, abort, metadata() {}, ask };
        const result = await execute.call(written, input, context);
        const content = isRecord(result) ? result.output : result;
        if (typeof content !== "string") throw new Error("it must return a string, or {output: string}");
        return { content };
      });
      return { text: String(content), value: content || null };
    },
  });
}

/** Each export that looks like a tool is one, named after the file and the export. */
export function activateToolFile(exports: Written, owner: Owner): Promise<void> {
  const stem = basename(owner.file.path, extname(owner.file.path));
  for (const [key, value] of Object.entries(exports)) {
    addTool(owner, key === "default" ? stem : `${stem}_${key}`, value);
  }
  return Promise.resolve();
}

export async function activateV1(plugins: readonly unknown[], owner: Owner): Promise<void> {
  const { cwd: directory, project: worktree } = owner.registry.surroundings;
  const isInert = ([first, second]: readonly string[]) => first === "tui" || (first === "app" && second === "log");
  const input = {
    directory,
    worktree,
    project: { id: worktree, worktree },
    $: shell(),
    serverUrl: new URL("http://localhost:0"),
    client: anyInterface((path) =>
      isInert(path) ? Promise.resolve({ data: true }) : needsHost(`client.${path.join(".")}`, "OpenCode")
    ),
    experimental_workspace: { register() {} },
  };
  for (const plugin of new Set(plugins)) {
    const hooks: Written = Object(typeof plugin === "function" && await plugin(input, owner.file.options));
    for (const [name, tool] of Object.entries(Object(hooks.tool))) addTool(owner, name, tool);
    const hook = (name: string) => (...values: unknown[]) => Object(hooks)[name](...values);
    for (const name of RUN_HOOKS) {
      if (typeof hooks[name] === "function") ownHost(owner).hooks.add(owner, name, hook(name));
    }
    if (typeof hooks.config === "function") await configure(owner, hook("config"));
    addDisposer(owner, hooks.dispose);
  }
}
