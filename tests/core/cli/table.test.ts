import * as fc from "fast-check";
import measure from "fast-string-truncated-width";
import assert from "node:assert/strict";
import { it } from "node:test";
import { pickerView } from "../../../core/cli/screen/picker_view.ts";
import { fit, widthOf } from "../../../core/cli/print/table.ts";
import { SEEDED } from "../../support/samples.ts";

it("a cut text fills its width and never passes it, whatever its characters", () => {
  for (const text of ["Set up the channel — save the token and review", "a 日本語 b é 👩‍💻 — x “q” → y z"]) {
    for (let width = 1; width < widthOf(text); width++) {
      const cut = fit(text, width);
      assert.ok([width, width - 1].includes(widthOf(cut)), `"${cut}" in ${width} cells`);
    }
    assert.equal(fit(text, widthOf(text)), text);
  }
});

it("ASCII is measured and cut as the library does that", () =>
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), fc.nat(), (text, number) => {
      assert.equal(widthOf(text), measure(text).width);
      const width = number % text.length;
      // The accent, which is cut off, sends the text to the library.
      assert.equal(fit(text, width), fit(`${text}é`, width));
    }),
    SEEDED,
  ));

it("a narrow picker leaves out where a command is from, so that its description can be read", () => {
  const description = "Audit a page for screen readers and keyboards";
  const name = "accessibility-compliance:accessibility-audit";
  const row = { name, description, host: "claude", scope: "user", plugin: "kit", source: "audit.md", text: "" };
  const state = { query: "", matches: [row], selected: 0, total: 1 };
  const view = (columns) => pickerView(state, { columns, rows: 24 }, (_colour, text) => text);
  assert.match(view(80), /Audit a page for screen readers/);
  assert.match(view(110), /claude plugin/);
});
