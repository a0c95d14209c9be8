import type { Layout, Reader } from "../../model/place.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";
import { markdownReader } from "../shared/markdown_command.ts";

const SYNTAX: Syntax = { placeholders: /\$ARGUMENTS/g, meaning: () => ALL_ARGUMENTS };

export const CURSOR_COMMANDS: Layout = { suffix: ".md", nested: true };

export const readCursorCommand: Reader = markdownReader({ define: () => ({ syntax: () => SYNTAX }) });
