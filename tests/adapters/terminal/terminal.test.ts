import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { plugin, tool } from "../../support/code.ts";
import { isRunning, project, script } from "../../support/project.ts";
import { inTerminal, needs } from "../../support/terminal.ts";

/** The text of a command file that has a description, and any further front matter. */
function described(description, body = "Go", moreFields = "") {
  return `---\ndescription: ${description}\n${moreFields}---\n${body}`;
}

const BOLD = "\x1b[1m";

it("the list is a table that fits the width, in colour unless NO_COLOR is set", needs(), () => {
  const here = project({ "/go": described("A long 説明 ".repeat(9), "Go", "argument-hint: <file>\n") });
  return inTerminal(here, async (terminal) => {
    terminal.enter("slash list");
    await terminal.sees(/^OpenCode \(this project\)\n {2}go <file> {2}A long .{30,}…\n\$$/m);
    assert.ok(terminal.screen("-e").includes(BOLD));
    terminal.enter("clear; NO_COLOR=1 slash list; echo end");
    await terminal.sees(/^ {2}go.*\nend/m);
    assert.ok(!terminal.screen("-e").includes(BOLD));
  }, { width: 60 });
});

it("trust is asked for once, even in the middle of a pipe", needs(), () => {
  const here = project({ "/go": "!`echo ran`" }, { trusted: false });
  return inTerminal(here, async (terminal) => {
    terminal.enter("echo in | slash go | tr a-z A-Z");
    await terminal.sees(/run echo ran\nTrust this project.*\[y\/N\]$/);
    terminal.enter("");
    await terminal.sees(/nothing was run[^]*\$$/);
    terminal.enter("clear; echo in | slash go | tr a-z A-Z");
    await terminal.sees(/^slash: [^]*\[y\/N\]$/);
    terminal.enter("y");
    await terminal.sees(/RAN\n\nIN/);
    terminal.enter("clear; slash go");
    await terminal.sees(/^ran\n\$$/);
  });
});

it("a slow block shows a spinner, and Ctrl-C ends it and all that it started", needs(), () => {
  const here = project({ "/go": "!`sleep 60 & echo $! > pid; wait`" });
  return inTerminal(here, async (terminal) => {
    terminal.enter("slash go");
    await terminal.sees(/[⠋-⠹] sleep 60/);
    terminal.keys("C-c");
    await terminal.sees(/slash go\n+\$$/);
    assert.ok(!isRunning(here.read("pid")));
  });
});

it("a spinner turns until the agent's first words, and spares its messages", needs(), () => {
  const agent = "echo banner >&2; until [ -e go ]; do sleep 0.1; done; printf First; sleep 0.7; echo ' words'";
  const here = project({ "/go": "Go", "bin/llm": script(agent) });
  return inTerminal(here, async (terminal) => {
    terminal.enter("slash --to llm go");
    await terminal.sees(/banner\n[⠋-⠹] waiting for llm/);
    here.write({ go: "" });
    await terminal.sees(/banner\nFirst words\n\$$/);
  });
});

it("a prompt cannot steer the terminal", needs(), () => {
  const here = project({ "/go": "a\x1b[2Jb" });
  return inTerminal(here, async (terminal) => {
    terminal.enter("slash go");
    await terminal.sees(/slash go\na\\u001b\[2Jb/);
  });
});

describe("the picker", needs(), () => {
  const many = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`/task-${n}`, "Task"]));

  it("filters a thousand by description, asks for arguments, and prints to a pipe", () =>
    inTerminal(
      project({ ...many, "/ship": described("Cut a release", "Ship $1 as $2", "argument-hint: <what> <tag>\n") }),
      async (terminal) => {
        terminal.enter("slash | tr a-z A-Z");
        await terminal.sees(/1001\/1001[^]*task-1 +Task +opencode/);
        terminal.type("release");
        await terminal.sees(/1\/1001 +release.\n> ship +Cut a release +opencode\n── .*ship.md ─+\n +Ship \$1 as \$2/);
        terminal.keys("Enter");
        await terminal.sees(/\/ship <what> <tag>/);
        terminal.enter('"the app" v2');
        await terminal.sees(/SHIP THE APP AS V2/);
      },
    ));

  it("matches fuzzily, and runs the best match of the query as it is now", () =>
    inTerminal(
      project({ "/add-review": "Added", "/preview": "Previewed", "/review": "Reviewed" }),
      async (terminal) => {
        terminal.enter("slash");
        await terminal.sees(/> add-review/);
        terminal.keys("Down");
        await terminal.sees(/> preview/);
        terminal.type("rvw");
        await terminal.sees(/rvw.\n> review/);
        terminal.keys("Enter");
        await terminal.sees(/^Reviewed$/m);
      },
    ));

  for (const key of ["Escape", "C-c"]) {
    it(`restores the terminal after ${key}`, () =>
      inTerminal(project({ "/go": "Go" }), async (terminal) => {
        terminal.enter('was=$(stty -g); slash; echo "status $?"; [ "$was" = "$(stty -g)" ] && echo restored');
        await terminal.sees(/Which command/);
        terminal.keys(key);
        await terminal.sees(/status 130\nrestored/);
      }));
  }
});

/** For each shell, how to start it with no settings, and the line that turns on completion. */
const SHELLS = {
  bash: ["bash --norc --noprofile", 'eval "$(slash completions bash)"'],
  zsh: ["zsh -f", 'autoload -U compinit; compinit -u -D; eval "$(slash completions zsh)"'],
  fish: ["fish --no-config", "set fish_autosuggestion_enabled 0; slash completions fish | source"],
};

for (const [name, [shell, setUp]] of Object.entries(SHELLS)) {
  it(`${name} completes verbs, options, commands, tools and paths, and runs no name`, needs(name), () => {
    const here = project({
      "/deploy": described("Ship it $(touch ran)", "Deploy"),
      "/debug": described("Find the fault"),
      "/zz $(touch ran);x": "Odd name",
      ".claude/commands/git/squash.md": "Squash",
      ".opencode/plugins/a.js": plugin("a", tool("lookup", "() => {}")),
      "src/my file.ts": "",
      "~/.claude/skills/kit/.claude-plugin/plugin.json": { name: "kit" },
      "~/.claude/skills/kit/commands/hello.md": "Hello",
    });
    return inTerminal(here, async (terminal) => {
      const tab = async (typed, expected, keys = ["Tab"]) => {
        terminal.keys("C-u");
        terminal.type(typed);
        terminal.keys(...keys);
        await terminal.sees(expected);
      };
      terminal.enter(`${setUp}; echo "is" ready`);
      await terminal.sees(/is ready/);
      await tab("slash comp", /slash completions$/m);
      await tab("slash --from ge", /slash --from gemini$/m);
      await tab("slash convert --lo", /--lossy$/m);
      await tab("slash git:s", /slash git:squash$/m);
      await tab("slash kit:h", /slash kit:hello$/m);
      await tab("slash tool call lo", /call lookup$/m);
      await tab("slash deploy @src/m", /@src\/my\\ file.ts$/m);
      here.write({ "/fresh": "New" });
      await tab("slash /fr", /slash \/fresh$/m);
      await tab("slash zz", /zz.*touch.*x/);
      terminal.keys("Enter");
      await terminal.sees(/^Odd name/m);
      await tab("slash de", /Find the fault[^]*Ship it \$\(touch ran\)/, name === "bash" ? ["Tab", "Tab"] : ["Tab"]);
      assert.ok(!here.exists("ran"));
    }, { shell, width: 100 });
  });
}

it("a missing argument is asked for, by the picker too", needs(), () => {
  const here = project({ "/fix": described("Fix", "Fix $1 on $2.", "argument-hint: <issue> <branch>\n") });
  return inTerminal(here, async (terminal) => {
    terminal.enter("slash fix 12 | tr a-z A-Z");
    await terminal.sees(/\/fix branch:$/);
    terminal.enter("it's main");
    await terminal.sees(/FIX 12 ON IT'S MAIN\./);

    terminal.enter("clear; slash");
    await terminal.sees(/Which command/);
    terminal.enter("");
    await terminal.sees(/\/fix <issue> <branch>/);
    terminal.enter("7");
    await terminal.sees(/\/fix branch:/);
    terminal.enter("");
    await terminal.sees(/no value for <branch>; usage/);
  });
});

it("a typo does not ask for trust, but a name that only a plugin can have does", needs(), () => {
  const here = project({ "/review": "Review", ".opencode/plugins/p.js": plugin("") }, { trusted: false });
  return inTerminal(here, async (terminal) => {
    terminal.enter("slash revew; echo status $?");
    await terminal.sees(/did you mean review\?[^]*status 3/);
    terminal.enter("clear; slash deploy");
    await terminal.sees(/load .opencode\/plugins\/p.js\nTrust this project/);
  });
});
