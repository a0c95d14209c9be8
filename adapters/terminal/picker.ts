import type { Row } from "../../core/catalog/rows.ts";
import { openingState, pickerView } from "../../core/cli/screen/picker_view.ts";
import { CLEAR_LINE, LINE_WRAP_OFF, LINE_WRAP_ON, paintFor, printError, screenSize } from "./output.ts";

const ROW_UP = "\x1b[A";

/**
 * Loads the picker, whose library needs much of Node and takes as long as reading every command does. The first frame
 * is on the screen meanwhile, and keys that are pressed wait for the picker.
 */
export async function loadPicker(rows: readonly Row[]): Promise<typeof import("./picker_prompts.ts")> {
  const frame = pickerView(openingState(rows), screenSize(), paintFor(Deno.stderr));
  // An echoed key or a wrapped line would move the cursor, and the frame could not be erased.
  Deno.stdin.setRaw(true);
  printError(LINE_WRAP_OFF + frame + LINE_WRAP_ON);
  try {
    return await import("./picker_prompts.ts");
  } finally {
    printError(frame.split("\n").map(() => CLEAR_LINE).join(ROW_UP));
    Deno.stdin.setRaw(false);
  }
}
