import type { LineRange } from "../template/reference_path.ts";
import type { Routing } from "./routing.ts";

/** The key by which most hosts let only a user call a skill. */
export const USER_ONLY_KEY = "disable-model-invocation";

/** All that a command file says besides its template. */
export interface Metadata extends Routing {
  readonly name: string;
  readonly description: string | null;
  readonly hint: string | null;
  /** True if the model may not call the command. */
  readonly isUserOnly?: boolean;
}

/** The keys of a command file. One whose value is null is not written. */
export type WrittenKeys = Readonly<Record<string, string | boolean | null>>;

/** How to write a command in a host's own format. What has no spelling here, the host cannot express. */
export interface WriterSpec {
  /** The last part of the path of the place to write in. */
  readonly folder: string;
  readonly suffix: string;
  /** The key of the template in a TOML file. If unset, the file is Markdown. */
  readonly tomlKey?: string;
  readonly keys: (metadata: Metadata) => WrittenKeys;
  /** The placeholder for all the arguments. */
  readonly all?: string;
  /** The ways to spell a position, the plainest first. */
  readonly positions?: readonly ((index: number) => string)[];
  /** Some arguments in a row. `count` is infinite if they run to the last. */
  readonly slice?: (index: number, count: number) => string;
  /** A position, or on null all the arguments, with the text to use if they are missing. */
  readonly withDefault?: (index: number | null, text: string) => string;
  readonly named?: (name: string) => string;
  /** The placeholder for the command's root. */
  readonly root?: string;
  /** The placeholder for the folder of the skill. */
  readonly skillFolder?: string;
  readonly block?: (command: string) => string;
  readonly reference?: (path: string, lines: LineRange | null) => string;
  /** Escapes whatever the host would take for a placeholder in plain text. */
  readonly escape?: (text: string) => string;
  /** True if the real host fills a placeholder even after a backslash. */
  readonly ignoresBackslash?: boolean;
  /** Where the host starts a shell block, if `native.runs` does not say. A break after the first character stops one. */
  readonly mayRun?: RegExp;
  /** Where the real host reads a reference, as a global pattern whose first group is the path. */
  readonly mayRead?: RegExp;
  /** The models that the host can run, of those whose names have the form that `native.model` gives. */
  readonly models?: RegExp;
}

/** A YAML file in a skill's folder, in which `section.key: false` keeps the model from calling the skill. */
export interface PolicyFile {
  readonly name: string;
  readonly section: string;
  readonly key: string;
}

/** How to write a skill for a host. This spells only what the real host fills in a skill, which is often nothing. */
export interface SkillWriterSpec extends WriterSpec {
  /** True if commands are written as skills too, because the host reads nothing else. */
  readonly takesCommands?: boolean;
  /** True if `/NAME` calls only one of a skill and a command with that name, though the host loads both. */
  readonly sharesNames?: boolean;
  /** What some release of the host takes for a placeholder when a user calls a skill by name. */
  readonly mayFill?: RegExp;
  /** True if every release of the host keeps a skill for the user alone: by `policyFile`, or else by the common key. */
  readonly keepsUserOnly?: boolean;
  readonly policyFile?: PolicyFile;
}
