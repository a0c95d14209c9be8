import type { Asking } from "../base/questions.ts";
import type { Fields } from "../formats/fields.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { AgentDefinition, Command } from "./command.ts";
import type { Finding, RuleIdentity, Violation } from "./finding.ts";
import type { NativeBehaviour } from "./native_behaviour.ts";
import type { Origin } from "./origin.ts";
import type { FoundDefinition, HostFolder, Place, Reader } from "./place.ts";
import type { AgentInfo, CodeFile } from "./code/plugin_protocol.ts";
import type { ToolRuleList } from "./code/tool_call.ts";
import type { Routing } from "./routing.ts";
import type { SkillListRule } from "./skill_list.ts";
import type { SkillWriterSpec, WriterSpec } from "./writer_spec.ts";

/** A coding agent whose commands slash reads. All that slash knows of one agent is in its `Host`. */
export interface Host {
  /** The name that `--from` and `--into` take. */
  readonly id: string;
  /** The name that messages use. */
  readonly title: string;
  /** The host's hidden folders in a project. An untrusted project may read these, and no other hidden ones. */
  readonly hiddenFolders: readonly string[];
  /** Where people put commands by hand, strongest first. */
  readonly places: (workspace: Workspace) => Place[];
  /**
   * Further places that only settings or manifests can tell, strongest first. They come after `places`. Given the
   * name of a plugin, the host may leave out the places of the others.
   */
  readonly installedPlaces?: (workspace: Workspace, plugin?: string) => Asking<Place[]>;
  /**
   * The plugin in a folder that has one of the host's manifests, installed or not. Given a marketplace's
   * `listing` of the plugin, a host that needs no manifest does without one.
   */
  readonly pluginAt?: (folder: HostFolder, workspace: Workspace, listing?: Listing) => Asking<PluginContents | null>;
  /** Finds a plugin that a marketplace on this machine offers, without fetching anything. */
  readonly offeredPlugin?: (name: string, workspace: Workspace) => Asking<OfferedPlugin | null>;
  /** How `check` recognises the host's plugins and collections in a folder. */
  readonly packaging?: Packaging;
  /** The folders of other hosts whose commands this host's menu offers too. */
  readonly alsoReads?: (workspace: Workspace) => Pick<Place, "path" | "layout">[];
  /** What the host's users type before the name of a skill, which may be one in the shared folder. */
  readonly skillPrefix?: string;
  /** True if the host ignores both of two skills that share a name. Other hosts hide one of the two. */
  readonly dropsNamesakes?: boolean;
  readonly menu?: MenuRules;
  /** The text that stands for a plugin's folder, in both the keys and the templates of the plugin's files. */
  readonly pluginRootPlaceholder?: string;
  /** Reads the settings that switch single skills off. */
  readonly skillSwitches?: (workspace: Workspace) => Asking<SkillSwitches>;
  /** The same for commands that are not skills. */
  readonly commandSwitches?: (workspace: Workspace) => Asking<SkillSwitches>;
  /** The folders that the host adds to the end of `PATH` for the shell blocks of a command. */
  readonly programFolders?: (origin: Origin, workspace: Workspace) => Asking<string[]>;
  /** True if the host is only a file format, with no program and so no menu. */
  readonly isFormatOnly?: boolean;
  /** Reads a command file that lies in none of the places. */
  readonly read: Reader;
  /** Finds the definition of an agent that a command names. */
  readonly agent?: (id: string, workspace: Workspace) => Asking<AgentDefinition | null>;
  readonly native: NativeBehaviour;
  /** Takes the place of `native` for skills, if the host reads skills and commands differently. */
  readonly nativeForSkills?: NativeBehaviour;
  /** Loads the lint rules that only this host has. */
  readonly lint?: () => Asking<HostLint>;
  /** Loads the rule by which the host tells its model about skills, if that rule is known. */
  readonly skillList?: () => Asking<SkillListRule>;
  /** The routing that a copy for another host must have, if that is not all of the command's own. */
  readonly routingForCopy?: (routing: Routing) => Routing;
  /** How to write a command for the host. */
  readonly writer: WriterSpec;
  /** How to write a skill, if the host has skills. */
  readonly skillWriter?: SkillWriterSpec;
  readonly code?: CodeSupport;
  /** Why `--to` refuses the host's name, which it would otherwise run as a command line. */
  readonly whyNoTarget?: string;
  readonly mcpClient?: McpClient;
}

/** How a host chooses among the files in its folders. By default it keeps one command and one skill of each name. */
interface MenuRules {
  /** True if a skill and a command compete for a name. */
  readonly skillsAreCommands?: boolean;
  /** True if a folder of `alsoReads` beats the host's own that lies equally near. */
  readonly prefersBorrowed?: boolean;
  /** True if a hand-placed skill removes a plugin's skill of that name, in spite of the plugin's prefix. */
  readonly overridesPluginSkills?: boolean;
  /** The host drops a skill whose description has more UTF-16 units than this. */
  readonly longestDescription?: number;
  /** Why the host passes over a file for the way that the file lies on disk. */
  readonly skips?: (found: FoundDefinition) => Asking<Pick<Violation, "message" | "fix"> | null>;
}

/** The lint rules of one host. */
export interface HostLint {
  readonly rules: readonly HostRule[];
  /** The folders of agent files beside the folder of commands, and the keys that `checkAgent` needs from such a file. */
  readonly agents?: { readonly folders: readonly string[]; readonly keys: readonly string[] };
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
  checkCommand?(context: { entry: FoundDefinition; command: Command }): Violation[] | Asking<Violation[]>;
  checkManifest?(context: { fields: Fields }): Violation[];
  checkMarketplace?(context: { fields: Fields }): Violation[];
  checkAgent?(context: { fields: Fields }): Violation[];
}

/** Says why a skill or command is switched off, or gives null. A test that must look at files gives a generator. */
export type SkillSwitches = (skill: FoundDefinition) => string | null | Asking<string | null>;

/** What a marketplace says of one plugin. */
export type Listing = Readonly<Record<string, unknown>>;

/** The files by which a host's plugins are published. Paths start from the folder of the plugin or marketplace. */
export interface Packaging {
  /** The host's own manifests. Those that the host borrows from other hosts are not listed. */
  readonly manifests: readonly string[];
  /** Further manifests that count only in some folders, given the names of what lies in a folder. */
  readonly furtherManifests?: (names: ReadonlySet<string>) => readonly string[];
  /** Whether to ask `pluginAt` about a folder with no manifest, given the names of what lies in the folder. */
  readonly mayBePlugin?: (names: ReadonlySet<string>) => boolean;
  readonly marketplace?: string;
  /** The keys of a manifest or a listing that hold paths in the plugin. */
  readonly pathKeys: readonly string[];
  /** Whether a manifest may name a path that does not exist. The path is normalised, and starts from the plugin. */
  readonly mayBeMissing?: (path: string) => boolean;
  /** True if Markdown commands that are published with no sign of their host are taken to be this host's. */
  readonly ownsLooseCommands?: boolean;
}

/** Where the commands of one plugin lie. */
export interface PluginContents {
  readonly places: readonly Place[];
  /** Reads a file in the plugin's folder that lies in none of the places. If unset, such a file is not the plugin's. */
  readonly read?: Reader;
}

export interface OfferedPlugin extends PluginContents {
  readonly marketplace: string;
}

/** How a host loads commands and tools that are written in code. */
interface CodeSupport {
  /** The files of code, in the order that they load. */
  readonly files: (workspace: Workspace) => Asking<CodeFile[]>;
  /** What the settings say about which tools a model may call. Without `agent`, those of the default agent count. */
  readonly toolRules?: (agent: string | undefined, workspace: Workspace) => Asking<ToolRuleList[]>;
  /** The agents that the code can list. */
  readonly agents?: (workspace: Workspace) => Asking<AgentInfo[]>;
  /** True if the code can listen to the events of a conversation. */
  readonly hasEvents?: boolean;
  /** How to read a folder of skills that the code adds, if the code can add any. */
  readonly addedSkills?: Pick<Place, "read" | "layout">;
  /** Where the tools lie, for a user who has none yet. */
  readonly toolFolders: string;
  /** The option of `slash new` that writes a first file of code for the host. */
  readonly starterOption: "mod" | "tool";
  /** Makes that file, or fails if the name cannot be used. */
  readonly starter: (name: string) => CodeStarter;
}

/** A first file of code. */
export interface CodeStarter {
  /** The file's path from the folder that holds the host's folder of commands. */
  readonly path: string;
  readonly text: string;
  /** True if the host loads such files from the user's folder alone. */
  readonly isUserOnly: boolean;
  /** The arguments of slash that run the code. */
  readonly call: readonly string[];
}

/** How a host behaves as a client of `slash mcp`. */
export interface McpClient {
  /** Matches the name that the client gives for itself. */
  readonly name: RegExp;
  /** Set if the client puts one typed word in each of a prompt's arguments, or fills only the required ones. */
  readonly fills?: "a word each" | "required ones";
  /** Why this version of the client must not be offered prompts. Null if the version may have them. */
  readonly refusesPrompts?: (version: string) => string | null;
}
