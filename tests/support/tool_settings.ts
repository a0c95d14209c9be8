const USERS = "~/.config/opencode/opencode.json";
const rule = (action, effect, resource = "*") => ({ action, resource, effect });

export const TOOL_NAMES = ["db_read", "db_wipe", "ring"];

/**
 * Settings, and the tools that each version of OpenCode leaves its model under them. Where a version is missing, the
 * settings are not for it.
 */
export const TOOL_SETTINGS = {
  "a switch and a wildcard": {
    files: { "opencode.json": { tools: { "db_*": false, "db_rea?": true } } },
    v1: ["db_read", "ring"],
    v2: ["db_read", "ring"],
  },
  "the last rule that matches, unless it is for some resources only": {
    files: {
      "opencode.json": {
        permission: {
          db_wipe: "allow",
          "db_*": "deny",
          db_read: { "*": "deny", "a/*": "allow" },
          ring: { "*": "deny" },
        },
      },
    },
    v1: ["db_read"],
    v2: ["db_read"],
  },
  "the project's settings over the user's": {
    files: {
      [USERS]: { permission: { db_read: "deny", "db_*": "deny", ring: "deny" } },
      "opencode.json": { permission: { db_read: "allow" }, tools: { ring: true } },
    },
    v1: [],
    v2: ["db_read", "ring"],
  },
  "the order of the files": {
    files: {
      "~/.opencode/opencode.json": { permission: { ring: "deny" } },
      ".opencode/opencode.json": { permission: { db_read: "allow", db_wipe: "deny" } },
      "opencode.json": { permission: { db_read: "deny", db_wipe: "allow", ring: "allow" } },
    },
    v1: ["db_read"],
    v2: ["db_read", "ring"],
  },
  "the default agent's own settings": {
    files: {
      "opencode.json": {
        default_agent: "careful",
        tools: { db_read: false },
        agent: { careful: { tools: { db_read: true } }, build: { tools: { ring: false } } },
      },
      ".opencode/agents/careful.md": "---\nmode: primary\npermission:\n  db_wipe: deny\n---\nTake care.",
    },
    v1: ["db_read", "ring"],
    v2: ["db_read", "ring"],
  },
  "the list of version 2": {
    files: {
      "opencode.json": { permissions: [rule("db_*", "deny"), rule("db_read", "allow"), rule("ring", "deny", "loud")] },
    },
    v2: ["db_read", "ring"],
  },
};
