// What slash and the process for users' code can ask of each other.
import type {
  AgentInfo,
  Attachment,
  AttachmentRequest,
  CodeCommand,
  CodeFile,
  CodeOutcome,
  CommandCall,
  ConversationEvent,
  Inventory,
  LiveRouting,
  Message,
  ModelChoice,
  PanelScreen,
  PanelUpdate,
  PluginEnvironment,
  RewriteRequest,
  Rewritten,
  SkillInfo,
  ToolInfo,
} from "./plugin_protocol.ts";
import type { Outcome } from "../result.ts";
import type { Routing } from "../routing.ts";
import type { ToolPolicy, ToolResult, ToolRuleList } from "./tool_call.ts";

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
