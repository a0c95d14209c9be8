import type { LineRange } from "../template/reference_path.ts";
import type { Routing } from "./routing.ts";

/** All that a command file says besides its template. */
export interface Metadata extends Routing {
  readonly name: string;
  readonly description: string | null;
  readonly hint: string | null;
}

/** The keys of a command file. One whose value is null is not written. */
export type WrittenKeys = Readonly<Record<string, string | boolean | null>>;

/** How to write a command in a host's own format. What has no spelling here, the host cannot express. */
export interface WriterSpec {
  /** The last part of the path of the place to write in. */
  readonly folder: string;
  readonly suffix: string;
  /** The key of the template in a TOML file. Without it, the file is Markdown. */
  readonly tomlKey?: string;
  readonly keys: (metadata: Metadata) => WrittenKeys;
  /** The placeholder for all the arguments. */
  readonly all?: string;
  /** The ways to spell a position, the plainest first. */
  readonly positions?: readonly ((index: number) => string)[];
  readonly named?: (name: string) => string;
  /** The placeholder for the command's root. */
  readonly root?: string;
  /** The placeholder for the folder of the skill. */
  readonly skillFolder?: string;
  readonly block?: (command: string) => string;
  readonly reference?: (path: string, lines: LineRange | null) => string;
  /** Escapes plain text, where a backslash before each placeholder is not the way. */
  readonly escape?: (text: string) => string;
}

/** How to write a skill for a host. It spells only what the real host fills in a skill, which is often nothing. */
export interface SkillWriterSpec extends WriterSpec {
  /** Whether commands are written as skills too, because the host reads nothing else. */
  readonly takesCommands?: boolean;
  /** What some release of the host takes for a placeholder or a shell block when a user calls a skill by name. */
  readonly mayFill?: RegExp;
  readonly mayRun?: RegExp;
}
