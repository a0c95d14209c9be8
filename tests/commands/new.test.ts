import assert from "node:assert/strict";
import { it } from "node:test";
import { HOSTS } from "../../core/hosts/mod.ts";
import { project } from "../support/project.ts";

it("a new command runs as written and passes check, in every host", () => {
  const here = project();
  for (const { id } of HOSTS) {
    here.slash("new", `for-${id}`, "--host", id).prints(new RegExp(`for-${id}`));
    const expected = id === "cline" ? /example\.\n\nclosures/ : /example(:|\.\n\nARGUMENTS:) closures/;
    assert.match(here.slash("--from", id, `for-${id}`, "closures").stdout, expected);
  }
  here.slash("check", "--strict").prints("").says(new RegExp(`${HOSTS.length} commands`));
});

it("a new mod and a new tool run as written", () => {
  const here = project();
  here.slash("new", "--mod", "ask");
  here.slash("new", "--tool", "greet");
  here.slash("ask", "closures").prints(/Explain closures/);
  here.slash("tool", "call", "greet").prints("Hello, world");
});

it("new writes for the host in use, takes a piped body, and never overwrites", () => {
  const here = project({ ".claude/commands/old.md": "Old" });
  here.shell("echo 'Say $0: it' | slash new git:say").prints(here.at(".claude/commands/git/say.md"));
  here.slash("git/say", "a").prints("Say a: it");
  here.slash("new", "old").fails(1, /there already/);
  here.slash("new", "--user", "mine").prints(here.at("~/.config/opencode/commands/mine.md"));
  assert.equal(here.read(".claude/commands/old.md"), "Old");
});

it("in a project with no commands, new follows the user's own", () => {
  const here = project({ "~/.gemini/commands/mine.toml": 'prompt = "Mine"' });
  here.slash("new", "--dry-run", "go").prints(here.at(".gemini/commands/go.toml"));
  here.write({ "~/.claude/commands/a.md": "A", "~/.claude/commands/b.md": "B" });
  here.slash("new", "--dry-run", "go").prints(here.at(".claude/commands/go.md"));
  here.write({ ".cursor/commands/ours.md": "Ours" });
  here.slash("new", "--dry-run", "go").prints(here.at(".cursor/commands/go.md"));
});
