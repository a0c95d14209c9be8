import type { Asking } from "./ask.ts";
import type { Entry } from "./catalog/entry.ts";
import type { Finding } from "./check/finding.ts";
import type { Routing } from "./plan/route.ts";
import { withRange } from "./template/reference_path.ts";
import type { World } from "./world.ts";

/** What the real host does with its files, where that is not what slash does. `check` and `convert` go by this. */
export interface Habits {
  readonly title: string;
  /** The keys that it knows, and of those the ones that it cannot do without. */
  readonly keys: readonly string[];
  readonly required?: readonly string[];
  /** Set if it drops a command for bad YAML: any, or any but a colon in a value. */
  readonly yaml?: "strict" | "forgives colons";
  readonly rejectsBom?: boolean;
  /** What it takes for a placeholder, wherever that stands. */
  readonly fills?: RegExp;
  /** Whether a backslash keeps it from that. */
  readonly hasEscape?: boolean;
  /** What it takes for a shell block. */
  readonly runs?: RegExp;
  /** How an argument reaches its shell blocks: as source, or as a word that it quotes itself. */
  readonly shellArguments?: "pasted" | "quoted";
  readonly model?: { readonly pattern: RegExp; readonly form: string };
  /** Rules that only this host has, given its commands. */
  readonly check?: (entries: readonly Entry[], world: World) => Asking<Finding[]>;
}

/** What is to be said of a command besides its template. */
export interface Facts extends Routing {
  readonly name: string;
  readonly description: string | null;
  readonly hint: string | null;
}

/** How to write a command in a host's own format. What has no spelling here, the host cannot express. */
export interface Writing {
  /** The last part of the path of the place to write in. */
  readonly folder: string;
  readonly suffix: string;
  /** The key of the template, in a TOML file. Without it, the file is Markdown. */
  readonly tomlKey?: string;
  readonly keys: (facts: Facts) => Readonly<Record<string, string | boolean | null>>;
  readonly all: string;
  /** The ways to spell a position, the plainest first. */
  readonly positions?: readonly ((index: number) => string)[];
  readonly named?: (name: string) => string;
  readonly root?: string;
  readonly block?: (command: string) => string;
  readonly reference?: (path: string, lines: { readonly from: number; readonly to: number } | null) => string;
  /** Escapes text, where a backslash before each placeholder is not the way. */
  readonly escape?: (text: string) => string;
}

export function describingKeys({ description, hint }: Facts): ReturnType<Writing["keys"]> {
  return { description, "argument-hint": hint };
}

export function atReference(...[path, lines]: Parameters<NonNullable<Writing["reference"]>>): string {
  return `@${withRange(path, lines)}`;
}
