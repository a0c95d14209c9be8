// A call of a tool: who makes it, what may refuse it, and what it gives.
import type { CodeFile } from "./plugin_protocol.ts";

/**
 * Who called a tool. A user who typed the call has thereby approved it. A call from an MCP client was made by a
 * model, and slash has no one to ask for approval.
 */
export type ToolCaller = "user" | "client";

/** What one line of a host's settings says about a model's use of some tools. */
export interface ToolRule {
  /** The name of the tools, in which `*` stands for any text and `?` for one character. */
  readonly pattern: string;
  /** Why a model may not call the tools, or null if it may. */
  readonly refusal: string | null;
}

/** Rules of which the last one that matches a tool counts. A model may call a tool only if no list refuses it. */
export interface ToolRuleList {
  /** The interface whose tools the rules are for, since two versions of a host may read one file differently. */
  readonly api: string;
  readonly rules: readonly ToolRule[];
}

/** What decides whether a tool may run, besides users' code itself. */
export interface ToolPolicy {
  readonly caller: ToolCaller;
  /** The hosts' settings. They bind only a model, so there are none for a user's own call. */
  readonly ruleLists: readonly ToolRuleList[];
  /** The files that failed to load, and may have guarded their host's tools. */
  readonly lostGuards: readonly CodeFile[];
}

/** An image or another file that a tool returned. The URL is usually a `data:` one. */
export interface ToolFile {
  readonly url: string;
  readonly mime: string;
  readonly name: string | null;
}

export interface ToolResult {
  /** The result as a model would see it. */
  readonly text: string;
  /** The result as a Code Mode script receives it. */
  readonly value: unknown;
  /** True if a hook took something out of the text. A model that called the tool directly then sees the text alone. */
  readonly isRedacted?: boolean;
  readonly files?: readonly ToolFile[];
}
