import type { Asking } from "../base/questions.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { AgentDefinition } from "./command.ts";
import type { NativeBehaviour } from "./native_behaviour.ts";
import type { Place, Reader } from "./place.ts";
import type { CodeFile } from "./plugin_protocol.ts";
import type { Target } from "./target.ts";
import type { WriterSpec } from "./writer_spec.ts";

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
  /** Further places that only its settings or manifests can tell, strongest first. They come after `places`. */
  readonly installedPlaces?: (workspace: Workspace) => Asking<Place[]>;
  /** Reads a command file that lies in none of the places. */
  readonly read: Reader;
  /** Finds the definition of an agent that a command names. */
  readonly agent?: (id: string, workspace: Workspace) => Asking<AgentDefinition | null>;
  readonly native: NativeBehaviour;
  readonly writer: WriterSpec;
  readonly code?: CodeSupport;
  /** How to start its program, for `--to` and `chat`. */
  readonly target?: Target;
  readonly mcpClient?: McpClient;
}

/** How a host loads commands and tools that are written in code. */
export interface CodeSupport {
  /** Its files of code, in the order that they load. */
  readonly files: (workspace: Workspace) => Asking<CodeFile[]>;
  /** Where its tools lie, for a user who has none yet. */
  readonly toolFolders: string;
  /** The option of `slash new` that writes a first file of code for it. */
  readonly starterOption: "mod" | "tool";
  /** That file. It fails if the name cannot be used. */
  readonly starter: (name: string) => Asking<CodeStarter>;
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
  /** How it fills a prompt's arguments: with one word each, or only if they are required. */
  readonly fills: "a word each" | "required ones";
  /** Why this version of it must not be offered prompts, if it must not. */
  readonly refusesPrompts?: (version: string) => string | null;
}
