import { relativePath } from "../base/paths.ts";
import type { Asking } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import type { Host } from "./host.ts";
import type { NativeBehaviour } from "./native_behaviour.ts";
import { pluginNameOf } from "./origin.ts";
import type { FileContents, FoundDefinition } from "./place.ts";
import type { CodeCommand } from "./code/plugin_protocol.ts";
import type { Identity } from "./result.ts";

/** A command's definition, with the host and the file that the definition was found in. */
export interface Entry extends FoundDefinition {
  readonly host: Host;
  /** Reads another text as if it were this command's file. */
  readonly reread?: (file: SourceFile) => Asking<FileContents>;
  /** The links to this command's file that a checkout saved as text. */
  savedLinks?: readonly SourceFile[];
  /** True if nothing but a guess says that the command is this host's. */
  readonly isHostGuessed?: boolean;
  /** True if the file lies in a collection where no host reads it, and is meant to be copied into other projects. */
  readonly isLoose?: boolean;
}

/** What the real host does with this command's file. */
export function nativeBehaviourOf({ host, definition }: Pick<Entry, "host" | "definition">): NativeBehaviour {
  return (definition.isSkill && host.nativeForSkills) || host.native;
}

/** The source that a copy records, which must be the same in every checkout of a repository. */
export function recordedSource({ path, source, trustScope }: FoundDefinition): string {
  return trustScope.isBorrowed ? relativePath(trustScope.owner, path) : source;
}

export function identityOf({ definition: { name, description }, host, trustScope, source }: Entry): Identity {
  return { name, host: host.id, scope: trustScope.kind, source, description };
}

export function identityOfCode(
  { name, description, file }: Pick<CodeCommand, "name" | "description" | "file">,
): Identity {
  return { name, host: file.host, scope: file.trustScope.kind, source: file.source, description };
}

/** A command's name without that of its plugin before it. */
export function unprefixedName({ definition: { name }, origin }: FoundDefinition): string {
  const start = `${pluginNameOf(origin)}:`;
  return origin.kind === "plugin" && name.startsWith(start) ? name.slice(start.length) : name;
}
