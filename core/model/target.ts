import type { Asking } from "../base/questions.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** What an agent may do for one command, beyond what its own settings allow. */
export interface Access {
  /** The tools that the agent may use without asking. */
  readonly allowedTools: readonly string[];
  /** A skill's folder, as the prompt names it and with its links resolved, unless the agent works above that folder. */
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
  readonly workspace: Workspace;
  /** The path of a file that holds the system prompt. */
  readonly systemFile: string;
  /** The path of a file that holds the prompt, for an agent's own interface. Only this user can read its folder. */
  readonly promptFile: string;
  /** A dry run prints the launch. It runs no program, and copies in none of the user's variables, which may hold keys. */
  readonly isDryRun: boolean;
}

/** How to start an agent's program. The words of `--to-arg` are added to `argv`, so it must not end the options. */
export interface Launch {
  readonly argv: readonly string[];
  /** The environment variables to add to the inherited ones. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** What to write to stdin. Without it, a headless agent is given the prompt, and an interface the terminal. */
  readonly input?: string;
  /** The texts to write for an interface, by their paths. Each is `promptFile` itself, or lies in that file's folder. */
  readonly files?: Readonly<Record<string, string>>;
  /** True for a line on stdout that is no part of the answer. */
  readonly isProgress?: (line: string) => boolean;
  /** True for a line on stderr that reports a failed run, where the exit status does not. */
  readonly isError?: (line: string) => boolean;
}

/** Works out a launch. A host that has to look something up first gives a generator. */
type Launcher = (request: AgentRequest, launchContext: LaunchContext) => Launch | Asking<Launch>;

/** What an ACP session can be given only as it opens. */
export interface SessionExtras {
  /** Folders that the agent may use besides the current one. They are left out if the agent cannot take any. */
  readonly folders?: readonly string[];
  /** A system prompt to add to the agent's own, for an agent that says that it takes one. */
  readonly system?: string;
  /** Settings that are no part of the protocol, and that only this agent understands. */
  readonly meta?: Record<string, unknown>;
}

/** How an agent speaks the Agent Client Protocol. */
interface AcpSupport {
  /** The program that `launch` starts, which `slash chat` looks for. */
  readonly program: string;
  readonly launch: Launcher;
  /** What to open a command's own session with. */
  readonly session?: (request: AgentRequest) => SessionExtras;
  /** The setting that picks an agent. A command may set no other, since a mode is usually a grant of permissions. */
  readonly agentSetting?: "agent" | "mode";
}

/** A model by its maker, as in `anthropic` and `claude-haiku-4-5`. Only such a name means the same to two agents. */
export interface ProviderModel {
  readonly provider: string;
  readonly id: string;
}

/** An agent that slash can hand a prompt to, with `--to`. */
export interface Target {
  readonly id: string;
  /** The settings of a request that the agent can be given. Every agent takes a model. */
  readonly takes: readonly ("agent" | "system" | "allowedTools")[];
  /** True if the program only asks a model, so that neither tools nor folders are of any use to it. */
  readonly hasNoTools?: boolean;
  /** The variants of another host's model that the agent takes, as its reasoning effort. */
  readonly efforts?: readonly string[];
  /** The maker of a model that one of the host's own commands names. Null if the name does not say. */
  readonly parseModel?: (model: string) => ProviderModel | null;
  /** What the agent calls another host's model. Null if the agent cannot run that model. */
  readonly nameModel?: (model: ProviderModel) => string | null;
  /** The program's names for what one of the host's own commands names, if the files are written for another program. */
  readonly adaptOwnRouting?: (
    routing: Pick<AgentRequest, "agent" | "model">,
    warn: (message: string) => void,
  ) => Pick<AgentRequest, "agent" | "model">;
  /** True if the agent would take a part of this name or path for syntax of its own. */
  readonly misreads?: (setting: "agent" | "folder", value: string) => boolean;
  /** Rewrites a prompt in which the agent, headless or over ACP, would expand the names of files or skills. */
  readonly escapeMentions?: (prompt: string, workspace: Workspace) => Asking<string>;
  /** The paths in one folder of a project from which the agent would load settings or code, such as hooks. */
  readonly projectSettings?: (folder: string) => Asking<string[]>;
  /** How to run one prompt. If this is missing, single prompts go over ACP. */
  readonly headless?: Launcher;
  /**
   * How to open the agent's own interface, with the prompt as its first message. The launcher keeps the agent from
   * expanding the prompt, and keeps the prompt off the command line, which other users can read.
   */
  readonly interactive?: Launcher;
  readonly acp?: AcpSupport;
}
