// Users' mods, plugins and tools run in a child process. This is the data that passes between slash and that process.
import type { TrustScope } from "../../base/source.ts";
import type { LineRange } from "../../template/reference_path.ts";
import type { Origin } from "../origin.ts";
import type { Outcome } from "../result.ts";
import type { Routing } from "../routing.ts";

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

/** The conversation that a command starts in. */
export const MAIN_CONVERSATION = "default";
