// Runs the manual. Each page gets a copy of examples/, and its fenced blocks are taken in order:
//   `file=PATH` is written there; `sh` must succeed; `console` must print what it shows, with … for any text;
//   `console terminal` does so in a real terminal; `sh ci` is what .ci/run and the install tests run.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { inMemory } from "./support/in_memory.ts";
import { claudePlugins } from "./support/installed.ts";
import { denoScript, has, project, ROOT, script } from "./support/project.ts";
import { inTerminal } from "./support/terminal.ts";
import { IS_WINDOWS, WITH_SHELL_PATHS, withSlashes } from "./support/system.ts";

const read = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");
const PAGES = ["README.md", ...fs.readdirSync(path.join(ROOT, "docs")).map((name) => `docs/${name}`)];
const patternOf = (shown) =>
  shown.trimEnd().replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll("…", "[^]*")
    // An estimate of tokens counts the paths of skills, which differ from one scratch folder to the next.
    .replace(/ +~\d[\d,]+/g, " +~[\\d,]+")
    // Windows has backslashes in an absolute path, whose start the manual leaves out.
    .replace(/(?<=\[\^\]\*)\/\S*/g, (path) => path.replaceAll("/", IS_WINDOWS ? "\\\\" : "/"));

/** The home that the README describes: Claude Code, Gemini CLI and Codex, which share 150 skills. */
function addReadmesHome(here) {
  const about = "Use when the user asks to review, plan or mend a part of the code, and say what could go wrong. "
    .repeat(3);
  for (let n = 0; n < 150; n++) {
    here.write({ [`~/.agents/skills/topic-${n}/SKILL.md`]: `---\nname: topic-${n}\ndescription: ${about}\n---\nGo.` });
  }
  here.write({ "~/.gemini/settings.json": {}, "~/.codex/config.toml": "", "bin/codex": script("cat > /dev/null") });
  fs.cpSync(here.at("~/.agents/skills"), here.at("~/.claude/skills"), { recursive: true });
  // The stand-in for OpenCode would be a fourth agent.
  for (const name of ["opencode", "opencode.cmd"]) fs.rmSync(here.at(`bin/${name}`), { force: true });
}

/** Installs, as Claude Code would, the plugin that docs/installed.md calls. */
function installTeamPlugin(here) {
  const handover = "---\ndescription: Write a handover note\n---\n" +
    "Write a handover note for $ARGUMENTS about this change: !`git diff HEAD --name-only`";
  const files = claudePlugins({ team: { files: { "commands/handover.md": handover } } }, { home: here.home });
  for (const [path, content] of Object.entries(files)) here.write({ [path.replace(here.home, "~")]: content });
}

function exampleProject(trusted) {
  const stand = (answer) => script(`cat > /dev/null; echo "${answer}"`);
  const here = project({
    "bin/llm": stand("No faults found."),
    "bin/opencode": denoScript("support/acp_agent.ts"),
    ".gitignore": "bin\n",
  }, { trusted });
  fs.cpSync(path.join(ROOT, "examples"), here.root, { recursive: true });
  here.shell(
    "git config --global user.name A; git config --global user.email a@example.com; git add -A; git commit -m Start --allow-empty; git commit -m Next --allow-empty; echo hi > a.txt; git add a.txt",
  );
  return here;
}

async function runConsole(here, info, text) {
  for (const [, line, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
    if (!info.includes("terminal")) {
      assert.match(here.shell(`{ ${line}\n} 2>&1`).stdout.trimEnd(), new RegExp(`^${patternOf(shown)}$`));
    } else {await inTerminal(
        here,
        (terminal) => (terminal.enter(line), terminal.sees(new RegExp(`\n${patternOf(shown)}\n\\$$`))),
        { width: 120 },
      );}
  }
}

for (const page of PAGES) {
  const text = read(page);
  const blocks = Array.from(text.matchAll(/^```(.*)\n([^]*?)^```$/gm), ([, info, text]) => ({ info, text }));
  const shown = blocks.map(({ info, text }) => `${info.replace("terminal", "tmux")} ${text}`).join();
  const tools = ["tmux", "jq", "fzf", "node"].filter((tool) => shown.includes(tool));

  it(
    `the commands in ${page} do what it says`,
    { skip: !tools.every(has) || IS_WINDOWS && tools.includes("tmux") },
    async () => {
      const here = exampleProject(!blocks.some(({ info }) => info.includes("untrusted")));
      if (page === "README.md") addReadmesHome(here);
      if (page === "docs/installed.md") installTeamPlugin(here);
      for (const { info, text } of blocks) {
        const [, file] = /file=(\S+)/.exec(info) ?? [];
        if (file) here.write({ [file]: text });
        else if (info === "sh") here.shell(`set -eo pipefail\n${text}`).prints(/^/);
        else if (info.startsWith("console")) await runConsole(here, info, text);
      }
      for (const [, task] of text.matchAll(/deno\S* task ([\w:]+)/g)) {
        assert.ok(task in JSON.parse(read("deno.json")).tasks, task);
      }
    },
  );
}

const withoutFences = (text) => text.replace(/^```.*\n[^]*?^```$/gm, "");

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  const headings = Array.from(withoutFences(read(page)).matchAll(/^#+ (.*)/gm), ([, heading]) => heading);
  return headings.map((heading) => heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"));
}

it("every link leads to a file that exists, and to a heading that it has", () => {
  const dead = [];
  for (const page of [...PAGES, "CHANGELOG.md"]) {
    for (const [link, file, anchor] of withoutFences(read(page)).matchAll(/\]\(([\w/.-]*)(?:#([^)\s]+))?\)/g)) {
      const target = file ? path.join(path.dirname(page), file) : page;
      const exists = fs.existsSync(path.join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
      if (!exists) dead.push(`${page}: ${link.slice(1)}`);
    }
  }
  assert.deepEqual(dead, []);
});

/** The example project, with the files that the recipes write. */
function withRecipes(files) {
  const blocks = read("docs/recipes.md").matchAll(/^```\S+ file=(\S+)\n([^]*?)^```$/gm);
  const written = Object.fromEntries(Array.from(blocks, ([, file, text]) => [file, text]));
  return exampleProject(true).write({ ...written, ...files });
}

it("the recipe for many files does each file of a loop, and leaves no result for one that fails", () => {
  const here = withRecipes({ "a b.txt": "A", "z.txt": "Z", "list": "a b.txt\ngone.txt\nz.txt\n" });
  here.shell('while read -r file; do sh explain-one "$file" || echo failed; done < list; ls results')
    .prints("failed\na b.txt.md\nz.txt.md").says(/no result for gone.txt/);
});

it(
  "the snapshot is the same in a checkout elsewhere with CRLF, whatever commands its user has",
  WITH_SHELL_PATHS,
  () => {
    const skill = "---\ndescription: Tidies\n---\nTidy !`pwd` as\n@forge.yaml does.\n";
    const here = withRecipes({ ".claude/skills/tidy/SKILL.md": skill });
    const print = `bash ${withSlashes(here.at("print-prompt"))} ./.claude/skills/tidy/SKILL.md`;
    const snapshot = here.shell(print).prints(/skill: \.\/\.claude[^]*<file path="forge.yaml">/).stdout;
    here.shell("git add -A && git commit -nm More && git clone -c core.autocrlf=true . '../other [1]'").prints(/^/);
    here.write({ "~/.claude/skills/tidy/SKILL.md": "Mine" });
    assert.match(here.read("../other [1]/forge.yaml"), /\r\n/);
    assert.equal(here.shell(`cd '../other [1]/letta' && ${print}`).stdout, snapshot);
  },
);

it("the hook writes the commit message, and leaves it alone for a change that is too large", () => {
  const here = withRecipes({ "large.txt": "word\n".repeat(100_000) });
  const hook = "echo Mine > message; sh .git/hooks/prepare-commit-msg message; cat message";
  here.shell(hook).prints("No faults found.");
  here.shell(`git add large.txt; ${hook}`).prints("Mine");
});

it("the recipes work for commands whose model llm does not know", () => {
  const command = "---\nmodel: haiku\n---\nDo it.";
  const here = withRecipes({ ".claude/commands/commit.md": command, ".claude/commands/explain.md": command });
  here.shell("rm -r .opencode; sh .git/hooks/prepare-commit-msg message; cat message").prints("No faults found.");
  here.shell("sh explain-one a.txt; cat results/a.txt.md").prints("No faults found.");
});

it("the README's first command expands an example", () => {
  const { stdout } = new Deno.Command(Deno.execPath(), { args: ["task", "example"], cwd: ROOT, stdin: "null" })
    .outputSync();
  assert.match(new TextDecoder().decode(stdout), /^Explain this file[^]*<file path="greet.sh">/);
});

it("the examples pass check, and their mods give each kind of result", () => {
  const here = exampleProject(true);
  here.slash("check", "--strict").prints("");
  here.shell("export LETTA_CONFIG_DIR=letta; slash note buy milk; slash notes").prints("- buy milk");
});

it("the package and the changelog have the program's version", () => {
  const { version } = JSON.parse(read("package.json"));
  project().slash("--version").prints(`slash ${version}`);
  assert.ok(read("CHANGELOG.md").includes(`## ${version}`));
});

it("the host that the architecture page adds works", async () => {
  const source = /```ts host\n([^]*?)```/.exec(read("docs/architecture.md"))[1].replaceAll(
    '"../',
    `"${new URL("../core/", import.meta.url)}`,
  );
  const { acme } = await import(`data:text/typescript,${encodeURIComponent(source)}`);
  assert.equal(await inMemory({ ".acme/prompts/go.md": "Go %ARGS%" }).expand("on", { hosts: [acme] }), "Go on");
});
