import type { Asking } from "../base/questions.ts";
import type { Environment, Workspace } from "../workspace/workspace.ts";

/** What an agent may do for one command, beyond what its own settings allow. */
export interface Access {
  /** The tools that it may use without asking. */
  readonly allowedTools: readonly string[];
  /** A skill's folder, as its prompt names it and with its links resolved, unless the agent works above it. */
  readonly skillFolders: readonly string[];
}

/** The prompt and the settings that an agent is started with. A setting that its target does not take is null. */
export interface AgentRequest extends Access {
  readonly prompt: string;
  readonly agent: string | null;
  readonly model: string | null;
  /** A variant that comes with no model. A model has its own after a `#`. */
  readonly variant: string | null;
  /** The system prompt. */
  readonly system: string | null;
}

/** What is known only when the agent is about to start. */
export interface LaunchContext {
  /** The path of a file that holds the system prompt. */
  readonly systemFile: string;
  /** What the program's `--version` printed, if the target sets `asksVersion`. */
  readonly version: string;
  /** Whether the target's own files define the request's agent as a subagent. */
  readonly isSubagent?: boolean;
  /** The environment variables that the program inherits. */
  readonly env?: Environment["env"];
}

/** How to start an agent's program. */
export interface Launch {
  readonly argv: readonly string[];
  /** The environment variables to add to the inherited ones. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** What to write to stdin, if that is not simply the prompt. */
  readonly input?: string;
}

/** An agent that slash can hand a prompt to, with `--to`. */
export interface Target {
  readonly id: string;
  /** The providers whose models it can run. Another host's `provider/id` reaches it as just `id`. */
  readonly providers?: readonly string[];
  /** Those of its providers whose models keep the `provider/` in their names. */
  readonly prefixedProviders?: readonly string[];
  /** The variants of another host's model that it takes, as its reasoning effort. */
  readonly efforts?: readonly string[];
  /** Whether it can be told which tools to use without asking. */
  readonly takesAllowedTools?: boolean;
  /** Matches the characters that it would not take literally in the path of a skill's folder. */
  readonly folderSyntax?: RegExp;
  /** Rewrites a prompt in which it would expand the names of files or skills. */
  readonly escapeMentions?: (prompt: string, workspace: Workspace) => Asking<string>;
  /** The paths in one folder of a project from which it would load settings or code, such as hooks and plugins. */
  readonly projectSettings?: (folder: string) => Asking<string[]>;
  /** Matches a line on its stderr that reports a failed run, where its exit status does not. */
  readonly errorLine?: RegExp;
  /** Matches a line on its stdout that is no part of the answer. */
  readonly progressLine?: RegExp;
  /** Whether its own commands name models as `provider/id`. */
  readonly namesProviders?: boolean;
  /** Whether it can be told which agent to use. */
  readonly takesAgent?: boolean;
  /** Whether it can be given a system prompt. */
  readonly takesSystem?: boolean;
  /** Whether it looks up the system prompts and tools of its own agents, so that slash need not pass them. */
  readonly knowsOwnAgents?: boolean;
  /**
   * How it comes to read a skill's folder over ACP. It may read "any" folder as it is, or only one that it was told of
   * "at start". Otherwise it takes the folder with a new session, or asks for permission.
   */
  readonly readsFolders?: "any" | "at start";
  /**
   * The `_meta` of a new ACP session that has this system prompt, and in which it may use these tools without asking.
   * A target that takes a system prompt and lacks this is given the prompt as its process starts.
   */
  readonly sessionMetaFor?: (request: Pick<AgentRequest, "allowedTools" | "system">) => Record<string, unknown>;
  /** Whether its ACP modes are agents. In other targets, a mode says what the agent may do without asking. */
  readonly modesAreAgents?: boolean;
  /** Matches any syntax that it would expand in an agent's name, such as a reference to a file or a variable. */
  readonly agentSubstitution?: RegExp;
  /** Whether its headless command line depends on the version that is installed. */
  readonly asksVersion?: boolean;
  /** How to run one prompt. If this is missing, single prompts go over ACP. */
  readonly headless?: (request: AgentRequest, launchContext: LaunchContext) => Launch;
  /** How to start it so that it speaks the Agent Client Protocol. */
  readonly acp?: (request: Omit<AgentRequest, "prompt">, launchContext: LaunchContext) => Launch;
}
