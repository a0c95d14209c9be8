import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export default function activate(letta) {
  if (!letta.capabilities.commands) return;
  const fileOf = (ctx) => join(ctx.cwd, "NOTES.md");

  // A `handled` result says that the command did its own work.
  const removeNote = letta.commands.register({
    id: "note",
    description: "Add a line to NOTES.md",
    args: "<text>",
    runWhenBusy: true,
    run(ctx) {
      appendFileSync(fileOf(ctx), `- ${ctx.args}\n`);
      return { type: "handled" };
    },
  });

  // An `output` result is shown, and no agent hears of it.
  const removeNotes = letta.commands.register({
    id: "notes",
    description: "Show NOTES.md",
    run: (ctx) =>
      existsSync(fileOf(ctx))
        ? { type: "output", output: readFileSync(fileOf(ctx), "utf8").trimEnd() }
        : { type: "output", output: "No notes yet.", success: false },
  });

  return () => {
    removeNote();
    removeNotes();
  };
}
