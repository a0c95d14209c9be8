import assert from "node:assert/strict";
import { it } from "node:test";
import { pickerView } from "../../../core/cli/screen/picker_view.ts";
import { fit, widthOf } from "../../../core/cli/print/table.ts";

it("a cut text fills its width and never passes it, whatever its characters", () => {
  for (const text of ["Set up the channel — save the token and review", "a 日本語 b é 👩‍💻 — x “q” → y z"]) {
    for (let width = 1; width < widthOf(text); width++) {
      const cut = fit(text, width);
      assert.ok([width, width - 1].includes(widthOf(cut)), `"${cut}" in ${width} cells`);
    }
    assert.equal(fit(text, widthOf(text)), text);
  }
});

it("a narrow picker leaves out where a command is from, so that its description can be read", () => {
  const description = "Audit a page for screen readers and keyboards";
  const name = "accessibility-compliance:accessibility-audit";
  const row = { name, description, host: "claude", scope: "user", plugin: "kit", source: "audit.md", text: "" };
  const state = { query: "", matches: [row], selected: 0, total: 1 };
  const view = (columns) => pickerView(state, { columns, rows: 24 }, (_colour, text) => text);
  assert.match(view(80), /Audit a page for screen readers/);
  assert.match(view(110), /claude plugin/);
});
