import assert from "node:assert/strict";
import { it } from "node:test";
import { layOutFrame } from "../../../core/cli/screen/chat_frame.ts";
import { layOutPanels } from "../../../core/cli/screen/panel_layout.ts";
import { leftAndRight, spread, withOnlyStyles } from "../../../core/cli/print/styled_text.ts";
import { command, mod } from "../../support/code.ts";
import { denoScript, NOT_OFFLINE, project } from "../../support/project.ts";
import { inTerminal, needs } from "../../support/terminal.ts";

/** Panels with these orders and lines, each updated later than the one before it. */
function panels(...entries) {
  return entries.map(([order, ...lines], revision) => ({ id: String(revision), order, revision, lines }));
}

it("panels are placed by their order, and then by their last update", () => {
  const all = panels([-2, "h"], [1, "old"], [1, "d"], [0, "old"], [0, "e"], [-1, "g"], [5, "c"], [5, "b"], [9, "a"]);
  assert.deepEqual(layOutPanels(all), { above: [..."abcd"], below: [..."egh"] });
});

it("the panels on one side share eight lines", () => {
  const all = panels([9, ..."abcde"], [5, ..."fghij"], [-1, ..."0123456789"]);
  assert.deepEqual(layOutPanels(all), { above: [..."abcdefgh"], below: [..."01234567"] });
});

it("rows are laid out by the cells that they take", () => {
  assert.equal(leftAndRight("\x1b[31m日本\x1b[39m", "b", 7), "\x1b[31m日本\x1b[39m  b");
  assert.equal(leftAndRight("abcdef", "xy", 6), "abc…xy");
  assert.equal(spread(["a", "", "b", "c"], 8), "a   b  c");
  assert.equal(spread(["a"], 8), "a");
});

it("a mod's text may colour itself, and cannot steer the terminal", () => {
  assert.equal(withOnlyStyles("\x1b[31ma\x1b[2J\x1b]52;c;x\x07"), "\x1b[31ma\\u001b[2J\\u001b]52;c;x\\u0007\x1b[0m");
});

it("a frame is never taller than the screen, and has the cursor in it", () => {
  const content = {
    unfinishedLine: "",
    notices: [],
    panels: { above: ["\x1b[31ma", "b"], below: ["c", "d"] },
    hasColour: false,
    beforeCursor: "> x",
    afterCursor: "y",
  };
  const size = { columns: 4, rows: 4 };
  assert.deepEqual(layOutFrame(content, size), { rows: ["a", "b", "> xy", "c"], cursorRow: 2, cursorColumn: 3 });
  const long = layOutFrame({ ...content, beforeCursor: "x".repeat(100) }, size);
  assert.deepEqual(long, { rows: ["xxxx", "xxxx", "xxxx", "y"], cursorRow: 3, cursorColumn: 0 });
});

function withPanels() {
  const body = `
    const wide = ({ row, width, chalk }) => [..."123456789"].map((n) => row(chalk.red("top" + n), "w" + width, width));
    letta.ui.openPanel({ id: "top", render: wide });
    letta.ui.openPanel({ id: "low", order: -1, render: ({ row, width }) => row("low", "end", width) });
    ${command("log", '() => { console.log("out"); console.error("err"); return { type: "handled" }; }')}
    ${command("long", '() => ({ type: "output", output: "line\\n".repeat(60) })')}`;
  return project({ "bin/opencode": denoScript("support/acp_agent.ts"), "~/.letta/mods/a.js": mod(body) });
}

/** The offline build is not told when the terminal is resized. */
const NEEDS_RESIZING = { skip: needs().skip || NOT_OFFLINE.skip };

it("panels have colour, follow the terminal's width, and leave no copies", NEEDS_RESIZING, () => {
  return inTerminal(withPanels(), async (terminal) => {
    const everything = () => terminal.screen("-S", "-");
    async function seesOneCopy(before, width, input = "") {
      await terminal.sees(new RegExp(`${before}\n(top[1-8] +w${width}\n){8}>${input}\nlow +end$`));
      assert.equal(everything().match(/top\d|low|w\d\d/g).length, 17, everything());
    }

    terminal.enter("slash chat");
    await seesOneCopy("ends", 79);
    assert.ok(terminal.screen("-e").includes("\x1b[31mtop1"));
    terminal.type("typed");
    await seesOneCopy("ends", 79, " typed");
    terminal.resize(30);
    await seesOneCopy("ends", 29, " typed");
    terminal.resize(100);
    await seesOneCopy("ends", 99, " typed");
    terminal.keys("Enter");
    await seesOneCopy("> typed\nheard: typed", 99);
    terminal.enter("/log");
    await seesOneCopy("> /log\n(out\nerr|err\nout)", 99);
    terminal.keys("/l", "Tab");
    await terminal.sees(/^> \/lo$/m);
    terminal.keys("Tab");
    await seesOneCopy("/log +/long", 99, " /lo");
    terminal.enter("ng");
    await seesOneCopy("line\n*", 99);
    terminal.keys("C-z");
    await terminal.sees(/Stopped.*\n\$$/);
    terminal.enter("fg");
    await seesOneCopy("fg\nslash chat", 99);
    terminal.enter("again");
    await seesOneCopy("heard: again", 99);
    terminal.keys("C-l");
    await seesOneCopy("^\n*", 99);
    terminal.keys("C-d");
    await terminal.sees(/\$$/);
    assert.doesNotMatch(everything(), /top\d|low/);
  });
});
