import type { HostRule } from "../../../model/host.ts";
import { ignoredValue } from "./ignored_value.ts";
import { unallowedBlock } from "./unallowed_block.ts";

/** The rules that only Claude Code has. To add one, write its file in this folder and name it here. */
export const CLAUDE_RULES: readonly HostRule[] = [ignoredValue, unallowedBlock];
