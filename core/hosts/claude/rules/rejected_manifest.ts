import { isRecord } from "../../../base/is_record.ts";
import { child, type Fields, type KeyPath, locate } from "../../../formats/fields.ts";
import type { Violation } from "../../../model/finding.ts";
import type { HostRule } from "../../../model/host.ts";
import { invalidKeys } from "./invalid_manifest.ts";

/** The keys that hold a path or a list of paths, and nothing else. */
const PATH_KEYS = ["commands", "skills", "agents", "outputStyles"];
/** The keys that hold paths, or else the settings themselves. */
const PATH_OR_SETTINGS_KEYS = ["hooks", "mcpServers"];
const COMMAND = { "tasks/go.md": "Go on.\n" };

function refusal(fields: Fields, path: KeyPath, reason: string, fix: string): Violation[] {
  return [{ at: locate(fields, ...path), message: `Claude Code does not load this plugin, since ${reason}`, fix }];
}

function checkPath(fields: Fields, path: KeyPath, value: unknown): Violation[] {
  const key = String(path[0]);
  if (typeof value !== "string") {
    if (PATH_OR_SETTINGS_KEYS.includes(key)) return [];
    return refusal(fields, path, `"${key}" holds something other than a path`, 'give paths, as in ["./folder"]');
  }
  const isPluginFolder = key === "skills" && value === ".";
  // A server may be a bundle at an address, and `manifest-path` reports a path that leaves the plugin.
  const isElsewhere = value.startsWith("../") || (key === "mcpServers" && value.includes("://"));
  if (!value.startsWith("./") && !isPluginFolder && !isElsewhere) {
    return refusal(fields, path, `"${value}" does not start with ./`, "put ./ before the path");
  }
  if (key !== "agents" || value.endsWith(".md")) return [];
  return refusal(fields, path, `"${value}" is no .md file`, "list each file, or remove the key to have agents/ read");
}

function checkNamedCommand(fields: Fields, name: string, item: unknown): Violation[] {
  if (!isRecord(item)) {
    return refusal(fields, ["commands", name], `the command "${name}" is no map`, 'write { "source": "./FILE.md" }');
  }
  return item.source === undefined ? [] : checkPath(fields, ["commands", name, "source"], item.source);
}

function checkPaths(fields: Fields, key: string): Violation[] {
  const value = fields.values[key];
  if (value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => checkPath(fields, [key, index], item));
  if (key !== "commands" || !isRecord(value)) return checkPath(fields, [key], value);
  return Object.entries(value).flatMap(([name, item]) => checkNamedCommand(fields, name, item));
}

function checkName(fields: Fields): Violation[] {
  const { name } = fields.values;
  const fix = 'name the plugin, as in "name": "my-plugin"';
  if (typeof name !== "string" || !name) return refusal(fields, [], "it has no name", fix);
  return name.includes(" ") ? refusal(fields, ["name"], "its name has a space", fix) : [];
}

function checkVersions(fields: Fields): Violation[] {
  const { version = "", dependencies = [] } = fields.values;
  return [
    ...typeof version === "string" ? [] : refusal(fields, ["version"], '"version" is no text', "put it in quotes"),
    ...Array.isArray(dependencies)
      ? []
      : refusal(fields, ["dependencies"], '"dependencies" is no list', "list the names of the plugins that it needs"),
  ];
}

function checkPlugin(fields: Fields): Violation[] {
  // Where a list has one fault in each item, the first shows how to mend them all.
  const pathFaults = [...PATH_KEYS, ...PATH_OR_SETTINGS_KEYS].flatMap((key) => checkPaths(fields, key).slice(0, 1));
  return [...checkName(fields), ...checkVersions(fields), ...pathFaults];
}

/** A marketplace's listing is held to more than a manifest is: any value of the wrong form stops the install. */
function checkListing(fields: Fields, hasPluginRoot: boolean): Violation[] {
  const { source } = fields.values;
  const isPath = typeof source === "string" && source !== "." && !hasPluginRoot;
  return [
    ...isPath ? checkPath(fields, ["source"], source) : [],
    ...checkPlugin(fields),
    ...invalidKeys(fields).flatMap(({ key, fix }) => refusal(fields, [key], `"${key}" has the wrong form`, fix)),
  ];
}

export const rejectedManifest: HostRule = {
  id: "rejected-manifest",
  severity: "error",
  doc: {
    summary: "a manifest or a listing for which Claude Code loads none of the plugin",
    why: "Claude Code wants a name with no space, paths that start with ./, and agents as single files. After one " +
      "fault, every command and skill of the plugin is missing.",
    faulty: { ...COMMAND, ".claude-plugin/plugin.json": '{ "name": "kit", "commands": "tasks" }\n' },
    fixed: { ...COMMAND, ".claude-plugin/plugin.json": '{ "name": "kit", "commands": "./tasks" }\n' },
  },
  checkManifest: ({ fields }) => checkPlugin(fields),
  checkMarketplace({ fields }) {
    const { plugins } = fields.values;
    const hasPluginRoot = typeof child(fields, "metadata")?.values.pluginRoot === "string";
    const listings = Array.isArray(plugins) ? plugins.flatMap((_, index) => child(fields, "plugins", index) ?? []) : [];
    return listings.flatMap((listing) => checkListing(listing, hasPluginRoot));
  },
};
