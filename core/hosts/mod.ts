import type { Host } from "../model/host.ts";
import { claude } from "./claude/mod.ts";
import { cline } from "./cline/mod.ts";
import { codex } from "./codex/mod.ts";
import { copilot } from "./copilot/mod.ts";
import { cursor } from "./cursor.ts";
import { forge } from "./forge/mod.ts";
import { gemini } from "./gemini/mod.ts";
import { kilo } from "./kilo/mod.ts";
import { letta } from "./letta/mod.ts";
import { opencode } from "./opencode/mod.ts";
import { qwen } from "./qwen/mod.ts";
import { pi } from "./pi/mod.ts";
import { skills } from "./skills.ts";

/** Of two commands that lie equally near, the earlier host's wins. */
export const HOSTS: readonly Host[] = [
  opencode,
  forge,
  letta,
  claude,
  gemini,
  codex,
  cursor,
  copilot,
  skills,
  pi,
  qwen,
  kilo,
  cline,
];
