import type { HostLint } from "../../../model/host.ts";
import { rejectedAgent, STRICT_KEYS } from "./rejected_agent.ts";

/** The rules that only OpenCode has. To add one, write its file in this folder and name it here. */
export const openCodeLint: HostLint = {
  rules: [rejectedAgent],
  agents: { folders: ["agents", "agent"], keys: STRICT_KEYS },
};
