import type { Asking } from "../base/questions.ts";
import type { Fields } from "../formats/fields.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { AgentDefinition, Command } from "./command.ts";
import type { Finding, RuleIdentity, Violation } from "./finding.ts";
import type { NativeBehaviour } from "./native_behaviour.ts";
import type { Origin } from "./origin.ts";
import type { FoundDefinition, HostFolder, Place, Reader } from "./place.ts";
import type { CodeFile, ToolRuleList } from "./plugin_protocol.ts";
import type { Routing } from "./routing.ts";
import type { Target } from "./target.ts";
import type { SkillWriterSpec, WriterSpec } from "./writer_spec.ts";

/** A coding agent whose commands slash reads. All that slash knows of one agent is in its `Host`. */
export interface Host {
  /** What `--from` and `--into` call it. */
  readonly id: string;
  /** What messages call it. */
  readonly title: string;
  /** The hidden folders that it keeps in a project. An untrusted project may read these, and no other hidden ones. */
  readonly hiddenFolders: readonly string[];
  /** Where people put its commands by hand, strongest first. */
  readonly places: (workspace: Workspace) => Place[];
  /**
   * Further places that only its settings or manifests can tell, strongest first. They come after `places`. Given the
   * name of a plugin, it may leave out the places of the others.
   */
  readonly installedPlaces?: (workspace: Workspace, plugin?: string) => Asking<Place[]>;
  /**
   * The plugin in a folder that has one of its manifests, whether or not that plugin is installed. Given a marketplace's
   * `listing` of it, a host that needs no manifest does without one.
   */
  readonly pluginAt?: (folder: HostFolder, workspace: Workspace, listing?: Listing) => Asking<PluginContents | null>;
  /** How `check` knows its plugins and collections when it searches a folder. */
  readonly packaging?: Packaging;
  /** Other hosts' folders that its own menu offers commands from too. */
  readonly alsoReads?: (workspace: Workspace) => Pick<Place, "path" | "layout">[];
  /** Whether it loads neither of two skills that have one name. Other hosts hide one of them. */
  readonly dropsNamesakes?: boolean;
  /** The text that it replaces with a plugin's folder, in the keys as well as the templates of the plugin's files. */
  readonly pluginRootPlaceholder?: string;
  /** Reads the settings that switch single skills off. */
  readonly skillSwitches?: (workspace: Workspace) => Asking<SkillSwitches>;
  /** The folders that it adds to the end of `PATH` for the shell blocks of a command. */
  readonly programFolders?: (origin: Origin, workspace: Workspace) => Asking<string[]>;
  /** Whether it is only a file format, with no program and so no menu. */
  readonly isFormatOnly?: boolean;
  /** Reads a command file that lies in none of the places. */
  readonly read: Reader;
  /** Finds the definition of an agent that a command names. */
  readonly agent?: (id: string, workspace: Workspace) => Asking<AgentDefinition | null>;
  readonly native: NativeBehaviour;
  /** The same for its skills, where it reads those otherwise than its commands. */
  readonly nativeForSkills?: NativeBehaviour;
  /** Loads the lint rules that only this host has. */
  readonly lint?: () => Asking<HostLint>;
  /** The routing that a copy for another host must have, if that is not all of the command's own. */
  readonly routingForCopy?: (routing: Routing) => Routing;
  /** How its commands are spelt. */
  readonly writer: WriterSpec;
  /** Set if it has skills. */
  readonly skillWriter?: SkillWriterSpec;
  readonly code?: CodeSupport;
  /** How to start its program, for `--to` and `chat`. */
  readonly target?: Target;
  readonly mcpClient?: McpClient;
}

/** The lint rules of one host. */
export interface HostLint {
  readonly rules: readonly HostRule[];
  /** Runs the rules that look at several files together. `all` is all of the host's commands, checked or not. */
  checkTogether?(
    checked: readonly FoundDefinition[],
    all: readonly FoundDefinition[],
    workspace: Workspace,
  ): Asking<Finding[]>;
}

/** A `Rule` of `check` that runs on the commands of one host alone. */
export interface HostRule extends RuleIdentity {
  checkDefinition?(context: { fields: Fields }): Violation[];
  checkCommand?(context: { entry: FoundDefinition; command: Command }): Asking<Violation[]>;
}

/** Says why a skill is switched off, or gives null if it is on. */
export type SkillSwitches = (skill: FoundDefinition) => string | null;

/** What a marketplace says of one plugin. */
export type Listing = Readonly<Record<string, unknown>>;

/** The files by which a host's plugins are published. Paths start from the folder of the plugin or marketplace. */
export interface Packaging {
  /** The manifests that are its own, without those of other hosts that it reads too. */
  readonly manifests: readonly string[];
  /** A manifest whose name other programs use too. It counts only beside one of these folders. */
  readonly commonManifest?: { readonly path: string; readonly beside: readonly string[] };
  readonly marketplace?: string;
  /** The keys of a manifest or a listing that hold paths in the plugin. */
  readonly pathKeys: readonly string[];
  /** The folders that it looks in anyway. A manifest that names one changes nothing, so that one need not exist. */
  readonly optionalFolders?: readonly string[];
  /** Whether Markdown commands that are published with no sign of their host are taken for its own. */
  readonly ownsLooseCommands?: boolean;
}

/** Where the commands of one plugin lie. */
export interface PluginContents {
  readonly places: readonly Place[];
  /** Reads a file in the plugin's folder that lies in none of those places. Without it, such a file is not the plugin's. */
  readonly read?: Reader;
}

/** How a host loads commands and tools that are written in code. */
interface CodeSupport {
  /** Its files of code, in the order that they load. */
  readonly files: (workspace: Workspace) => Asking<CodeFile[]>;
  /** What its settings say about which tools a model may call. Without `agent`, those of its default agent count. */
  readonly toolRules?: (agent: string | undefined, workspace: Workspace) => Asking<ToolRuleList[]>;
  /** Whether that code can listen to the events of a conversation. */
  readonly hasEvents?: boolean;
  /** How to read a folder of skills that its code adds, if its code can. */
  readonly addedSkills?: Pick<Place, "read" | "layout">;
  /** Where its tools lie, for a user who has none yet. */
  readonly toolFolders: string;
  /** The option of `slash new` that writes a first file of code for it. */
  readonly starterOption: "mod" | "tool";
  /** That file. It fails if the name cannot be used. */
  readonly starter: (name: string) => CodeStarter;
}

/** A first file of code. */
export interface CodeStarter {
  /** Its path from the folder that holds the host's folder of commands. */
  readonly path: string;
  readonly text: string;
  /** Whether the host loads such files from the user's folder alone. */
  readonly isUserOnly: boolean;
  /** The arguments of slash that run it. */
  readonly call: readonly string[];
}

/** How a host behaves as a client of `slash mcp`. */
export interface McpClient {
  /** Matches the name that it gives for itself. */
  readonly name: RegExp;
  /** It may put one typed word in each of a prompt's arguments, or fill only those that are marked required. */
  readonly fills?: "a word each" | "required ones";
  /** Why this version of it must not be offered prompts, if it must not. */
  readonly refusesPrompts?: (version: string) => string | null;
}
