// This list stands apart from that of the hosts, so that a call which starts no agent loads none of it.
import type { Target } from "../model/target.ts";
import { claudeTarget } from "./claude/target.ts";
import { codexTarget } from "./codex/target.ts";
import { copilotTarget } from "./copilot/target.ts";
import { forgeTarget } from "./forge/target.ts";
import { geminiTarget } from "./gemini/target.ts";
import { kiloTarget } from "./kilo/target.ts";
import { lettaTarget } from "./letta/target.ts";
import { llm } from "./llm.ts";
import { openCodeTarget } from "./opencode/target.ts";
import { piTarget } from "./pi/target.ts";
import { qwenTarget } from "./qwen/target.ts";

/** The programs that `--to` and `chat` know by name. A target has the id of its host, and `chat` tries them in order. */
export const TARGETS: readonly Target[] = [
  openCodeTarget,
  forgeTarget,
  lettaTarget,
  claudeTarget,
  geminiTarget,
  codexTarget,
  copilotTarget,
  piTarget,
  qwenTarget,
  kiloTarget,
  llm,
];
