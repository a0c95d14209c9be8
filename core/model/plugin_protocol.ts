// Users' mods, plugins and tools run in a child process. These are the messages between slash and that process.
import type { TrustScope } from "../base/source.ts";
import type { LineRange } from "../template/reference_path.ts";
import type { Origin } from "./origin.ts";
import type { Outcome } from "./result.ts";
import type { Routing } from "./routing.ts";

/** The first argument that makes slash start as the child process in which users' code runs. */
export const CHILD_FLAG = "--run-users-code";

/** The names that a mod may give to a command. */
export const MOD_COMMAND_ID = /^[a-z0-9][a-z0-9-]*$/;

/** A file of users' code, and the interface that it is written against. */
export interface CodeFile {
  readonly api: "mod" | "plugin" | "tools";
  readonly host: string;
  readonly path: string;
  /** The path as messages show it. */
  readonly source: string;
  readonly trustScope: TrustScope;
  /** Without this, the file is hand-placed. */
  readonly origin?: Origin;
  /** The options that the configuration gives to a plugin. They may hold API keys, so no `Inventory` has them. */
  readonly options?: unknown;
  /** The host's configuration as a whole, for a plugin's hooks. No `Inventory` has this either. */
  readonly settings?: Readonly<Record<string, unknown>>;
  /** Why the options could not be read, in which case the plugin fails to load. */
  readonly optionsFault?: string;
  /** True if a later file may override this file's commands and tools without saying so. */
  readonly isOverridable?: boolean;
  /** The items of the configuration that may turn this plugin off or on by its id, in order. */
  readonly switches?: readonly string[];
}

/** A command that a mod or a plugin has registered. */
export interface CodeCommand {
  readonly name: string;
  readonly description: string | null;
  readonly hint: string | null;
  readonly file: CodeFile;
  /** The command's time limit. */
  readonly seconds: number;
  /** True if a chat runs the command at once, even while the agent is answering. */
  readonly runWhenBusy?: boolean;
  /** If this is false, a chat does not show the line that called the command. */
  readonly showInTranscript?: boolean;
  /** The command's definition, if the code only supplied a template, which slash expands itself. */
  readonly template?: Readonly<Record<string, unknown>>;
}

export type JsonSchema = Readonly<Record<string, unknown>>;

/** A tool that users' code has registered. */
export interface ToolInfo {
  readonly name: string;
  readonly description: string;
  readonly input: JsonSchema;
  readonly output: JsonSchema | null;
  /** True if an MCP client reaches the tool through a Code Mode script, and not as a tool of its own. */
  readonly codemode: boolean;
  readonly source: string;
}

/** A folder of skills that a plugin has added to its host's configuration. */
export interface SkillFolder {
  /** The path as the plugin wrote it. */
  readonly path: string;
  readonly file: CodeFile;
}

/** An agent of a host, as that host's plugins are told of it. */
export interface AgentInfo {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly mode: string;
  readonly hidden: boolean;
  readonly model: string | null;
}

/** A skill, as plugins are told of it. The `content` is its body as written. */
export interface SkillInfo {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly path: string;
  readonly content: string;
}

/** A file or folder that a plugin attaches to a prompt. The trust scope is the plugin's. */
export interface AttachmentRequest {
  readonly path: string;
  readonly lines: LineRange | null;
  readonly trustScope: TrustScope;
}

export interface Attachment {
  readonly isFolder: boolean;
  /** A file's text or a folder's entries. Null for a file that cannot go into a prompt, such as an image. */
  readonly text: string | null;
}

/** What a code command gives, with the agent and model that it chose, if it can choose any. */
export type CodeOutcome = Outcome & Partial<Routing>;

/** By path, a text that changes whenever the file does. */
export type Fingerprints = Readonly<Record<string, string>>;

/** What the code that is loaded offers. */
export interface Inventory {
  readonly commands: readonly CodeCommand[];
  readonly tools: readonly ToolInfo[];
  readonly skillFolders: readonly SkillFolder[];
  /** For each tool name that two files registered, a message that names both. */
  readonly collisions: Readonly<Record<string, string>>;
  /** Every file that was imported. */
  readonly imported: Fingerprints;
  /** By the path of each file of code, the files and folders that it read while it loaded, if `watchesData` is set. */
  readonly dataRead: Readonly<Record<string, Fingerprints>>;
}

export const EMPTY_INVENTORY: Inventory = {
  commands: [],
  tools: [],
  skillFolders: [],
  collisions: {},
  imported: {},
  dataRead: {},
};

/** The agent that a chat was started with, and the model that it is using now. */
export interface LiveRouting {
  readonly agent: string | null;
  readonly model: string | null;
}

/** The model or the reasoning effort that users' code asks for, as its host names them. */
export interface ModelChoice {
  readonly host: string;
  readonly model: string | null;
  readonly variant: string | null;
}

/** Something that mods are told about a conversation. A turn starts with the user's text, and ends with the answer. */
export type ConversationEvent =
  | { readonly name: "conversation_open"; readonly reason: "startup" | "reload" }
  | { readonly name: "conversation_close"; readonly reason: "quit" | "reload" }
  | { readonly name: "turn_start"; readonly text: string }
  | { readonly name: "turn_end"; readonly text: string };

/** The folders and settings of the call, which the child is told when it starts. */
export interface PluginEnvironment {
  readonly cwd: string;
  readonly project: string;
  readonly home: string;
  readonly stateFolder: string;
  readonly agent: string | null;
  readonly model: string | null;
  /** Whether there is an agent to talk to, as in a chat and with `--to`. */
  readonly hasConversation: boolean;
  /** Whether mods are told that they can open panels, as they are in a chat. */
  readonly hasPanels: boolean;
  /** Whether a terminal keeps those panels on show. Otherwise they are printed. */
  readonly drawsPanels: boolean;
  /** Whether to note the data that code reads while it loads, so that a server can tell when the code is stale. */
  readonly watchesData: boolean;
}

/** One call of a code command. */
export interface CommandCall {
  readonly host: string;
  readonly name: string;
  /** The arguments as one text, as in `$ARGUMENTS`. */
  readonly line: string;
  readonly words: readonly string[];
  /** The white space that was typed after the name. */
  readonly gap: string;
  /** An id for this call, which the command sends back when it asks slash to expand another. */
  readonly caller?: string;
}

/** A call of a template or a skill that a plugin supplied, with the prompt and the routing that slash expanded it to. */
export interface RewriteRequest extends CommandCall {
  /** For a skill, the `path` of the folder that the plugin added. */
  readonly skillFolder?: string;
  readonly prompt: string;
  readonly routing: Routing;
  /** Whether the prompt will go to the plugin's own host, which runs hooks on it too. */
  readonly goesToHost: boolean;
}

/** What the plugins' hooks made of such a call. */
export type Rewritten = Outcome & Partial<Routing>;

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

/** What a call reports while it runs. The kind `text` is a part of an agent's answer. */
export interface Progress {
  readonly kind: "warning" | "note" | "text";
  readonly text: string;
}

/** One message of a conversation with an agent. */
export interface Message {
  readonly role: "user" | "assistant";
  readonly text: string;
}

/** The new content of a mod's panel. */
export interface PanelUpdate {
  readonly id: string;
  /** Panels are drawn from the highest order to the lowest. */
  readonly order: number;
  /** Of two panels, the one that its mod opened or updated later has the higher revision. */
  readonly revision: number;
  /** The lines as the mod gave them, control characters included. Null if the panel is closed. */
  readonly lines: readonly string[] | null;
}

/** The screen that panels are drawn on. */
export interface PanelScreen {
  readonly columns: number;
  /** As in chalk: no colour, 16 colours, 256, or millions. */
  readonly colourLevel: 0 | 1 | 2 | 3;
}

/** The methods that slash calls in the child. */
export interface ChildMethods {
  start(environment: PluginEnvironment): void;
  /** Gets ready to load these files, and runs none of them. */
  prepare(files: readonly CodeFile[]): void;
  load(file: CodeFile): void;
  /** Lists what the loaded files offer. */
  describe(nothing: null): Inventory;
  /** Lists the tools that a model may call. */
  describeForModel(ruleLists: readonly ToolRuleList[]): readonly ToolInfo[];
  runCommand(call: CommandCall): CodeOutcome;
  /** Lets hooks rewrite the prompt of a template that code supplied. */
  rewrite(request: RewriteRequest): Rewritten;
  callTool(call: { readonly name: string; readonly input: unknown; readonly policy: ToolPolicy }): ToolResult;
  /** Calls the mods' handlers, and returns the text that they want sent next, if any. */
  fireEvent(event: ConversationEvent): string | null;
  setLiveRouting(routing: LiveRouting): void;
  /** Shows what every mod reports. Until then, a mod is heard only once it has been called. */
  showDiagnostics(nothing: null): void;
  /** Runs a Code Mode script. */
  execute(call: { readonly script: string; readonly policy: ToolPolicy }): ToolResult;
  /** Has every open panel rendered again. */
  refreshPanels(nothing: null): void;
  /** Waits until the messages that mods are sending to the agent have been answered and handled. */
  finishSideQuestions(nothing: null): void;
  ping(nothing: null): void;
  /** Runs the clean-up functions that users' code has registered. */
  dispose(nothing: null): void;
}

/** The methods that the child calls in slash. */
export interface ParentMethods {
  /** Calls another command. */
  expand(call: { readonly name: string; readonly line: string; readonly caller: string }): Outcome & Routing;
  attachment(request: AttachmentRequest & { readonly caller: string }): Attachment;
  /** These three list what the host with this id reads from files. */
  commandFiles(host: string): readonly Pick<CodeCommand, "name" | "description">[];
  skills(host: string): readonly SkillInfo[];
  agents(host: string): readonly AgentInfo[];
  history(conversation: string): readonly Message[];
  /** Copies a conversation, and returns the id of the copy. */
  fork(conversation: string): string;
  /** Sends a message to the agent. The answer arrives as progress. */
  send(call: { readonly conversation: string; readonly text: string }): void;
  setModel(call: ModelChoice & { readonly conversation: string }): void;
  screen(nothing: null): PanelScreen;
  panel(panel: PanelUpdate): void;
  note(text: string): void;
  /** Reports the path of the file whose timer is starting to run, and null once the timer has returned. */
  timer(path: string | null): void;
  /** Reports the path of a file that has registered something that can refuse a tool's call or change its result. */
  guarding(path: string): void;
  /** Does nothing. Once the answer arrives, the child has read every message that slash sent before it. */
  ping(nothing: null): void;
}

/** The conversation that a command starts in. */
export const MAIN_CONVERSATION = "default";
