import { dirname } from "node:path";
import { find } from "../../core/catalog/find.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import { plan } from "../../core/plan/plan.ts";
import { readsOf, runsOf } from "../../core/plan/steps.ts";
import { readKey, render } from "../../core/render.ts";

export const WORLD = { cwd: "/p", home: "/home", os: "linux", env: () => undefined, repository: "/p", folders: ["/p"] };

/** Where each host's command `go` lies, and how its template is written there. */
export const GO = {
  opencode: (text) => ({ ".opencode/commands/go.md": text }),
  forge: (text) => ({ ".forge/commands/go.md": text }),
  letta: (text) => ({ ".commands/go.md": text }),
  claude: (text) => ({ ".claude/commands/go.md": text }),
  gemini: (text) => ({ ".gemini/commands/go.toml": `prompt = ${JSON.stringify(text).replaceAll("\x7f", "\\u007f")}` }),
  codex: (text) => ({ ".codex/prompts/go.md": text }),
  cursor: (text) => ({ ".cursor/commands/go.md": text }),
  copilot: (text) => ({ ".github/prompts/go.prompt.md": text }),
  skills: (text) => ({ ".agents/skills/go/SKILL.md": text }),
};

/** Answers the core's questions from a map of files in a trusted project, with no I/O. */
export function inMemory(files) {
  const texts = new Map(
    Object.entries(files).map(([name, text]) => [name.startsWith("/") ? name : `/p/${name}`, text]),
  );
  const below = (folder) => [...texts.keys()].filter((path) => path.startsWith(`${folder}/`));
  const kindOf = (path) => texts.has(path) ? "file" : below(path).length || path === dirname(path) ? "folder" : null;
  const asked = [];
  const replies = {
    inspect: ({ path }) =>
      kindOf(path.replace(/\/$/, "")) && { kind: kindOf(path.replace(/\/$/, "")), real: path.replace(/\/$/, "") },
    list: ({ path }) =>
      [...new Set(below(path).map((each) => each.slice(path.length + 1).split("/")[0]))].sort()
        .map((name) => ({ name, kind: kindOf(`${path}/${name}`) })),
    read: ({ path }) => ({ text: texts.get(path) }),
    trusted: () => true,
    moment: () => ({ local: "2026-01-02 03:04:05 +00:00", iso: "", id: "" }),
    load: ({ load }) => load(),
  };
  async function answer(asking) {
    for (let step = asking.next();; step = asking.next(await replies[step.value.kind]?.(step.value))) {
      if (step.done) return step.value;
      asked.push(step.value);
    }
  }

  async function planOf(input, { hosts = HOSTS, piped = null } = {}) {
    const { entry } = await answer(find("go", hosts, WORLD));
    const request = {
      input: typeof input === "string" ? { typed: input, words: [] } : { typed: "", words: input },
      piped,
    };
    return answer(plan(entry, await answer(entry.definition.open()), request, WORLD));
  }

  /** The prompt of `go`, for a typed line or for words. A block gives `output(run)`. */
  async function expand(input = [], { output = (run) => `«${run.block.command.raw}»`, ...options } = {}) {
    const planned = await planOf(input, options);
    const blocks = new Map(runsOf(planned.pieces).map((run) => [run.block, { output: output(run), status: 0 }]));
    const contents = new Map(
      readsOf([...planned.pieces, ...planned.leftover]).map((
        read,
      ) => [readKey(read), { text: texts.get(read.real) ?? "" }]),
    );
    return render(planned, { blocks, contents }, () => {}).prompt;
  }
  return { answer, asked, planOf, expand };
}
