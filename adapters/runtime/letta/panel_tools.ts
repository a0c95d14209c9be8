import { Chalk } from "chalk";
import { hyperlink, leftAndRight, spread } from "../../../core/cli/print/styled_text.ts";
import type { PanelScreen } from "../../../core/model/plugin_protocol.ts";

/** What a panel's `render` is given to draw with on the chat's screen. */
export function toolsForScreen({ columns, colourLevel }: PanelScreen): object {
  return {
    terminalWidth: columns,
    width: columns - 1,
    row: leftAndRight,
    columns: spread,
    link: hyperlink,
    chalk: new Chalk({ level: colourLevel }),
  };
}
