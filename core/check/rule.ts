import type { Failure } from "../base/failure.ts";
import type { Asking } from "../base/questions.ts";
import type { Location, SourceFile } from "../base/source.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { HostPlace } from "../catalog/read/file_entry.ts";
import type { Menus } from "../catalog/seen_by.ts";
import type { ManifestPath } from "../collection/manifests.ts";
import type { Fields } from "../formats/fields.ts";
import type { AgentDefinition, Command } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { RuleIdentity, Violation } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import type { NativeBehaviour } from "../model/native_behaviour.ts";
import type { Block, Template } from "../template/template.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A command whose keys have been read. Its template may yet fail to parse. */
export interface DefinitionContext {
  readonly entry: Entry;
  readonly fields: Fields;
  /** What the real host does with a file of this kind. */
  readonly native: NativeBehaviour;
  /** All the hosts that slash knows, and which of them offer each file. */
  readonly hosts: readonly Host[];
  readonly menus: Menus;
  readonly workspace: Workspace;
  /** The command that answers to each name. */
  readonly winners: Catalog["winners"];
}

/** A command whose template has been parsed. */
export interface CommandContext {
  readonly entry: Entry;
  readonly command: Command;
  readonly workspace: Workspace;
  /** Finds an agent of the command's host. Unset if that host has no agents. */
  readonly findAgent?: (id: string) => Asking<AgentDefinition | null>;
  /** The hosts whose syntax a template may have been written in by mistake. */
  readonly hosts: readonly Host[];
}

/** One shell block of a command's template. */
interface BlockContext {
  readonly host: Host;
  readonly template: Template;
  readonly block: Block;
}

/** A file that is named like a skill's, and that is not read by the host in whose folder it lies. */
interface StraySkillContext {
  readonly file: SourceFile;
  /** That host and its folder of skills. Null in a collection that is no host's. */
  readonly home: HostPlace | null;
}

/** A check is a plain function, or a generator if it needs to ask for something, such as a file. */
export type CheckResult = Violation[] | Asking<Violation[]>;

/** A lint rule for the commands of every host. It has a method for each stage of reading that it looks at. */
export interface Rule extends RuleIdentity {
  checkDefinition?(context: DefinitionContext): CheckResult;
  checkCommand?(context: CommandContext): CheckResult;
  checkBlock?(context: BlockContext): CheckResult;
  checkManifestPath?(context: ManifestPath): CheckResult;
  checkStraySkill?(context: StraySkillContext): CheckResult;
  /** Gets a file that lies in or beside a host's folder of commands, and that no host reads. */
  checkStrayCommand?(context: { file: SourceFile; home: HostPlace }): CheckResult;
  /** Describes a failure that stopped the reading of a file, or returns null if it is not this rule's to report. */
  explainFailure?(failure: Failure, at: Location): Violation | null;
}
