import { HOSTS } from "../../core/hosts/mod.ts";
import type { ParentMethods } from "../../core/model/code/plugin_methods.ts";
import type {
  CodeCommand,
  CodeFile,
  CommandCall,
  Fingerprints,
  LiveRouting,
  PluginEnvironment,
  RewriteRequest,
  Rewritten,
} from "../../core/model/code/plugin_protocol.ts";
import type { ToolPolicy, ToolResult, ToolRuleList } from "../../core/model/code/tool_call.ts";
import type { Outcome } from "../../core/model/result.ts";
import type { CallControls, Caller } from "../plugins/peer.ts";
import { type Registered, Registrations, type Unregister } from "./registrations.ts";
import type { Schema } from "./schema/schema.ts";
import { isFunction, type UserFunction, type UserObject } from "./user_values.ts";

/** A file of users' code, as the owner of the commands, tools and hooks that it registers. */
export interface Owner {
  readonly file: CodeFile;
  readonly registry: Registry;
  /** What the files of this file's host have registered. */
  readonly host: HostRegistry;
  /** Gives the user a warning that names the file. */
  readonly warn: (text: string) => void;
  /** Whether the file failed to load, in which case nothing that it registered counts. */
  failed: boolean;
}

/** A command that users' code registered. One that is only a template has `rewrite`, and any other has `run`. */
export interface RegisteredCommand extends Omit<CodeCommand, "file"> {
  readonly run?: (call: CommandCall, turn: CallControls) => Promise<Outcome>;
  readonly rewrite?: (request: RewriteRequest, turn: CallControls) => Promise<Rewritten>;
}

/** A folder of skills that a plugin added. Hooks see a call of one as they see a call of the plugin's templates. */
export interface RegisteredSkillFolder extends Pick<RegisteredCommand, "rewrite"> {
  readonly path: string;
}

/** What a running tool has besides its input: a signal, a way to report progress, and who may call what. */
export type ToolCallControls = CallControls & ToolPolicy & { readonly isFromScript?: boolean };

/** A tool of any host, in one shape. */
export interface Tool {
  readonly name: string;
  /** The keys that lead to it in a Code Mode script, such as `["stock", "count"]` for `tools.stock.count`. */
  readonly path: readonly string[];
  readonly description: string;
  readonly input: Schema;
  readonly output: Schema | null;
  /** Whether a Code Mode script may call it. */
  readonly codemode: boolean;
  /** Why a model may not call it at this moment, or null if one may. */
  readonly refusal: (ruleLists: readonly ToolRuleList[]) => string | null | Promise<string | null>;
  /** Whether a hook may change its result, which then need not fit `output`. */
  readonly mayBeRewritten?: () => boolean;
  /** True if `run` checks the input itself, since hooks get it first. */
  readonly checksInput?: boolean;
  /** Runs the tool. Unless it `checksInput`, the input has passed its schema. */
  readonly run: (input: unknown, turn: ToolCallControls) => Promise<ToolResult>;
  /** The object that its plugin gave, which later plugins may edit. */
  readonly definition?: UserObject;
  /** Whether it replaces the tool that had its name on purpose, so that the two do not count as a collision. */
  readonly isEdit?: boolean;
}

/** What the files of one host have registered. */
export class HostRegistry {
  readonly commands = new Registrations<Owner, RegisteredCommand>();
  readonly tools = new Registrations<Owner, Tool>();
  readonly hooks = new Registrations<Owner, UserFunction>();
  /** The folders of skills that plugins have added, each under its own path. */
  readonly skillFolders = new Registrations<Owner, RegisteredSkillFolder>();
}

/** All that is loaded in this process, and its connection to slash. */
export class Registry {
  readonly disposers: Registered<Owner, UserFunction>[] = [];
  /** What `Inventory.dataRead` gives. */
  readonly dataRead: Record<string, Fingerprints> = {};
  /** Aborted just before the disposers run. */
  readonly shutdown = new AbortController();
  /** In a chat, the agent and model that are in use now, which replace those in `environment`. */
  liveRouting: LiveRouting | null = null;
  /** Tells the mods that the conversation is over. It is null unless they have been told that it is open. */
  closeConversation: ((reason: string, turn: CallControls) => Promise<void>) | null = null;
  readonly #hosts = new Map(HOSTS.map(({ id }) => [id, new HostRegistry()]));

  constructor(readonly environment: PluginEnvironment, readonly parent: Caller<ParentMethods>) {}

  host(id: string): HostRegistry {
    return this.#hosts.get(id)!;
  }

  /** The registries of all hosts, in the order of the list of hosts. */
  hosts(): HostRegistry[] {
    return [...this.#hosts.values()];
  }

  /** The tool that answers to each name. Where two hosts have one, the host that is listed first wins. */
  tools(): Map<string, Registered<Owner, Tool>> {
    return new Map(this.hosts().reverse().flatMap((host) => [...host.tools.current()]));
  }

  /** Keeps a function to be called before the process ends. Anything that is not a function is ignored. */
  addDisposer(owner: Owner, dispose: unknown): void {
    if (isFunction(dispose)) this.disposers.push({ owner, value: dispose });
  }

  /** Adds a hook that can refuse a tool's call or change its result. slash is told, in case the file fails later. */
  addGuard(owner: Owner, name: string, hook: UserFunction): Unregister {
    this.parent("guarding", owner.file.path).catch(() => {});
    return owner.host.hooks.add(owner, name, hook);
  }

  /** Has slash show a line on stderr. The answer is not awaited, and a failure is ignored. */
  note(text: string): void {
    this.parent("note", text).catch(() => {});
  }
}
