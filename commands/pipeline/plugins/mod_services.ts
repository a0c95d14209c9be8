import type { Job } from "../../../core/agents/jobs.ts";
import type { LiveRouting, Message, ModelChoice, PanelUpdate } from "../../../core/model/code/plugin_protocol.ts";

/** Receives an agent's answer, a part at a time. */
export type OnText = (text: string) => void;

/** The conversations that a mod can read, fork and add to, by id. */
export interface Conversations {
  readonly history: (id: string) => readonly Message[];
  /** Adds messages that were exchanged in some other way than by `send`. */
  readonly add?: (id: string, messages: readonly Message[]) => void;
  /** Copies a conversation, and returns the id of the copy. */
  readonly fork: (id: string) => Promise<string>;
  readonly send: (id: string, text: string, onText: OnText, signal: AbortSignal) => Promise<void>;
  /** Sets the model or the effort for a conversation's later turns. */
  readonly setModel: (id: string, choice: ModelChoice) => void | Promise<void>;
  /** What `setModel` has set, where each run of the agent must be given that again. */
  readonly modelOf?: (id: string) => Partial<Pick<Job, "model" | "variant">>;
}

/** What users' code gets only in a chat, in a call with `--to` or over MCP. */
export interface ModServices {
  /** Draws a mod's panel on the chat's screen. */
  readonly showPanel?: (panel: PanelUpdate) => void;
  /** Whether that screen is a terminal. */
  readonly drawsPanels?: boolean;
  readonly conversations?: Conversations;
  /** The id of the target that a prompt will go to, if slash knows that target. */
  readonly targetId?: string;
  readonly liveRouting?: () => LiveRouting;
  /** See `PluginEnvironment`. */
  readonly watchesData?: boolean;
}
