import type { HostRule } from "../../../model/host.ts";
import { ignoredValue } from "./ignored_value.ts";
import { invalidManifest } from "./invalid_manifest.ts";
import { optionalPosition } from "./optional_position.ts";
import { rejectedManifest } from "./rejected_manifest.ts";
import { unallowedBlock } from "./unallowed_block.ts";
import { unfilledVariable } from "./unfilled_variable.ts";

/** The rules that only Claude Code has. To add one, write its file in this folder and name it here. */
export const CLAUDE_RULES: readonly HostRule[] = [
  rejectedManifest,
  invalidManifest,
  ignoredValue,
  unallowedBlock,
  unfilledVariable,
  optionalPosition,
];
