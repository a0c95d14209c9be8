import type { TrustScope } from "../base/source.ts";
import type { Origin } from "./origin.ts";
import type { Outcome } from "./result.ts";

/** The first argument that makes slash the child process in which users' code runs. */
export const CHILD_FLAG = "--run-users-code";

export const MOD_COMMAND_ID = /^[a-z0-9][a-z0-9-]*$/;

/** A file of users' code, and the interface that it is written against. */
export interface CodeFile {
  readonly api: "mod" | "plugin" | "tools";
  readonly host: string;
  readonly path: string;
  readonly source: string;
  readonly trustScope: TrustScope;
  /** Without this, the file is hand-placed. */
  readonly origin?: Origin;
  readonly options?: unknown;
  /** Whether a later file may take its names without saying so. */
  readonly yields?: boolean;
  /** The ids of plugins that the configuration turns off. */
  readonly disabled?: readonly string[];
}

export interface CodeCommand {
  readonly name: string;
  readonly description: string | null;
  readonly hint: string | null;
  readonly file: CodeFile;
  readonly seconds: number;
  readonly runWhenBusy?: boolean;
  readonly showInTranscript?: boolean;
  /** Set where the code only supplied a template, which slash expands itself. */
  readonly template?: Readonly<Record<string, unknown>>;
}

export type JsonSchema = Readonly<Record<string, unknown>>;

export interface ToolInfo {
  readonly name: string;
  readonly description: string;
  readonly input: JsonSchema;
  readonly output: JsonSchema | null;
  readonly codemode: boolean;
  readonly source: string;
}

/** What the code that is loaded offers. */
export interface Inventory {
  readonly commands: readonly CodeCommand[];
  readonly tools: readonly ToolInfo[];
  /** For each tool name that two files took, a message that names both. */
  readonly collisions: Readonly<Record<string, string>>;
  /** A fingerprint of every file that was imported, by path. */
  readonly imported: Readonly<Record<string, string>>;
}

export interface Surroundings {
  readonly cwd: string;
  readonly project: string;
  readonly home: string;
  readonly stateFolder: string;
  readonly cacheFolder: string;
  readonly agent: string | null;
  readonly model: string | null;
  readonly hasPanels: boolean;
}

export interface Invocation {
  readonly host: string;
  readonly name: string;
  /** `$ARGUMENTS`, and its words. */
  readonly line: string;
  readonly words: readonly string[];
  /** The white space that was typed after the name. */
  readonly gap: string;
  /** Names the call when the command asks slash to expand another. */
  readonly caller?: string;
}

/**
 * Who called a tool. A user who typed the call has approved it by that. Behind an MCP client there is a model, and no
 * one whom slash could ask.
 */
export type ToolCaller = "user" | "client";

export interface ToolResult {
  /** What a model would see. */
  readonly text: string;
  /** What a script gets. */
  readonly value: unknown;
}

/** What a call says while it runs. */
export interface Progress {
  readonly kind: "warning" | "note" | "text";
  readonly text: string;
}

export interface Message {
  readonly role: "user" | "assistant";
  readonly text: string;
}

/** What slash asks of the child. */
export interface ChildMethods {
  start(surroundings: Surroundings): null;
  load(file: CodeFile): null;
  describe(nothing: null): Inventory;
  runCommand(invocation: Invocation): Outcome;
  /** Lets hooks rewrite the prompt of a template that code supplied. */
  rewrite(call: Invocation & { readonly prompt: string }): string;
  callTool(call: { readonly name: string; readonly input: unknown; readonly caller: ToolCaller }): ToolResult;
  execute(call: { readonly script: string; readonly caller: ToolCaller }): ToolResult;
  ping(nothing: null): null;
  dispose(nothing: null): null;
}

/** What the child asks of slash. */
export interface ParentMethods {
  expand(call: { readonly name: string; readonly line: string; readonly caller: string }): string;
  history(conversation: string): readonly Message[];
  fork(conversation: string): string;
  /** The answer comes as progress. */
  send(call: { readonly conversation: string; readonly text: string }): null;
  /** No lines close the panel. */
  panel(panel: { readonly id: string; readonly order: number; readonly lines: readonly string[] }): null;
  note(text: string): null;
  /** The path of the file whose timer starts to run, and null when that has returned. */
  timer(path: string | null): null;
  /** The answer comes after every message that slash has sent so far. */
  ping(nothing: null): null;
}

/** The conversation that a command starts in. */
export const MAIN_CONVERSATION = "default";
