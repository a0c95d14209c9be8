import assert from "node:assert/strict";
import { it } from "node:test";
import { command, mod, outputs } from "../../support/code.ts";
import { MOD_ROWS } from "../../support/mod_rows.ts";
import { denoScript, NOT_OFFLINE, project, ROOT } from "../../support/project.ts";
import { seenInSlash } from "../../support/run_mod_rows.ts";
import { needs } from "../../support/terminal.ts";

const ROWS = Object.entries(MOD_ROWS);
const withMod = (body, files = {}) =>
  project({ "~/.letta/mods/a.js": mod(body), "bin/agent": denoScript("support/acp_agent.ts"), ...files });

it("a mod sees in slash what it sees in Letta Code, unless its row says why not", needs(), async () => {
  const expected = ROWS.map(([name, row]) => [name, row.inSlash?.sees ?? row.sees]);
  assert.deepEqual(await seenInSlash(), Object.fromEntries(expected));
});

it("the manual lists the members that the rows compare, and says which differ", () => {
  const lines = Deno.readTextFileSync(`${ROOT}/docs/mods.md`).matchAll(/^\|(.*?)\| (yes|no) +\|/gm);
  const listed = [...lines].flatMap(([, cell, isSame]) => cell.match(/[\w.]+/g).map((member) => [member, isSame]));
  const compared = {};
  for (const [, { members, inSlash, unseen }] of ROWS) {
    for (const member of members) compared[member] = inSlash || unseen ? "no" : compared[member] ?? "yes";
  }
  assert.deepEqual(Object.fromEntries(listed), compared);
});

const SIDE_QUESTION = command(
  "aside",
  `(ctx) => {
    (async () => {
      let text = "";
      const fork = await ctx.conversation.fork({ hidden: true });
      for (const content of ["first", ctx.args]) {
        const stream = await fork.sendMessageStream([{ role: "user", content }]);
        text = "";
        for await (const chunk of stream) text += chunk.content?.[0].text ?? "";
      }
      letta.ui.openPanel({ id: "p", render: () => "panel: " + text });
    })().catch(() => {});
    return { type: "handled" };
  }`,
);

it("a side question is answered before a call or a piped chat ends", () => {
  const here = withMod(SIDE_QUESTION);
  here.slash("--to", "sleep 0.4; tail -n 1", "aside", "why").prints("").says(/^panel: why$/m);
  for (const end of ["", "/exit", "/reload"]) {
    here.shell(`printf '/aside why\\n${end}\\n' | slash chat --to agent`).prints("").says(/^panel: heard: why$/m);
  }
});

it("a side question that cannot be answered fails the call", () => {
  const here = withMod(SIDE_QUESTION);
  here.slash("aside", "why").fails(1, /needs a model/);
  here.slash("--to", "sleep 0.4; exit 7", "aside", "why").fails(1, /exit status 7/);
});

it("updateLlmConfig sets the model of later turns, or says that it cannot", () => {
  const here = withMod(
    command(
      "big",
      `async (ctx) => {
      await ctx.conversation.updateLlmConfig({ model: ctx.args });
      return { type: "prompt", content: "Go", systemReminder: false };
    }`,
    ),
    { "bin/claude": { script: 'echo "$@"' } },
  );
  const to = ["--to", 'echo "[$SLASH_MODEL]"'];
  here.slash(...to, "big", "acme/large").prints("[acme/large]");
  here.slash(...to, "--model", "mine", "big", "acme/large").prints("[mine]").says(/--model beats/);
  here.slash(...to, "big", "-x").prints("[]").says(/could be taken for an option/);
  here.slash("--to", "claude", "big", "anthropic/large").prints(/--model[= ]large/);
  here.slash("big", "acme/large").prints("Go").says(/updateLlmConfig has no effect/);
  here.shell("printf '/big acme/large\\nnext\\n' | slash chat --to agent").says("");
  assert.deepEqual(here.read("agent.log").match(/acme\/\w+/g), ["acme/large", "acme/large"]);
});

it("a tool's image is a part of its result", () => {
  const image = '{ type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } }';
  const here = withMod(
    `letta.tools.register({ name: "shot", description: "d", run: () => [{ type: "text", text: "Seen" }, ${image}] });`,
  );
  const { stdout, stderr } = here.slash("tool", "call", "shot").prints(/^Seen/);
  assert.match(stdout + stderr, /image\/png/);
});

it("what has no effect in slash is named", () => {
  const calls = `letta.ui.openPanel({ id: "old" }); letta.ui.setStatus("a"); letta.registerProvider("acme", {});
    letta.events.on("llm_end", () => {});`;
  withMod(calls + outputs("ping", '"pong"')).slash("ping").prints("pong").says(
    /"old"[^]*setStatus[^]*"acme"[^]*llm_end/,
  );
});

it("a command that needs panels is unknown elsewhere, with a hint", () => {
  const here = withMod(`if (letta.capabilities.ui.panels) ${outputs("pin", 1)}`);
  here.slash("pin").fails(2, /a\.js may offer \/pin only where there are panels.*slash chat/);
  assert.doesNotMatch(here.slash("output").stderr, /slash chat/);
});

it("either of Letta's variables turns mods off", () => {
  for (const name of ["LETTA_DISABLE_MODS", "LETTA_DISABLE_EXTENSIONS"]) {
    withMod(outputs("ping", 1)).shell(`${name}=1 slash ping`).fails(2, /ping/);
  }
});

it("check finds a syntax error, and a file that hides a mod's command, and runs no code", () => {
  const here = withMod(`Deno.writeTextFileSync("ran", "");\n${outputs("go", 1)}\n// ${outputs("old", 1)}`, {
    "~/.letta/mods/b.js": "export default () => {\n  oops(;\n};\n",
    "~/.letta/mods/c.js": "with ({}) module.exports = () => {};\n",
    ".commands/go.md": "Go",
    ".commands/old.md": "Old",
  });
  const { status, stdout } = here.slash("check");
  assert.equal(status, 1);
  assert.match(stdout, /a\.js:4:\d+.*\/go is shadowed by \.commands\/go\.md/);
  assert.match(stdout, /b\.js:2:8.*syntax error/);
  assert.doesNotMatch(stdout, /\/old|c\.js/);
  assert.ok(!here.exists("ran"));
  here.slash("check", ".commands").prints("");
  assert.match(here.slash("check", here.at("~/.letta/mods/b.js")).stdout, /syntax error/);
});

it("check reads TypeScript and plugins too, but quotes no file outside the project", NOT_OFFLINE, () => {
  const here = project({
    "~/.letta/mods/fine.ts": "enum A { B }\nexport default (letta: unknown) => {};\n",
    ".opencode/plugins/broken.ts": "const a: number = 1;\nconst b = ;\n",
    "../private.txt": "not for ; ) findings",
    ".opencode/plugins/link.js": { link: "../../../private.txt" },
  }, { trusted: false });
  const { stdout } = here.slash("check");
  assert.match(stdout, /broken\.ts:2:11.*syntax error/);
  assert.doesNotMatch(stdout, /fine\.ts|not for/);
});

it("a local agent's skills are found, and so is skill.md in any letter case", () => {
  const skill = (name) => `---\nname: ${name}\ndescription: About ${name}\n---\nBody of ${name}.\n`;
  const here = project({
    "~/.letta/lc-local-backend/memfs/one/memory/skills/brew/SKILL.md": skill("brew"),
    "~/moved/memfs/one/memory/skills/stir/SKILL.md": skill("stir"),
    ".skills/pour/Skill.md": skill("pour"),
    ".skills/pour/notes.txt": "Notes",
  });
  here.slash("brew").prints(/Body of brew/);
  here.shell("LETTA_LOCAL_BACKEND_DIR=$HOME/moved slash stir").prints(/Body of stir/);
  here.slash("pour").prints(/Body of pour/);
  here.slash("check").prints("");
  here.slash("convert", "--into", "claude", "pour");
  assert.deepEqual(["notes.txt", "SKILL.md"].map((name) => here.exists(`.claude/skills/pour/${name}`)), [true, true]);
});
