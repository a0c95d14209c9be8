/** How a command came to be where it is. */
export type Origin =
  /** Someone put the file in one of its host's folders. */
  | { readonly kind: "hand-placed" }
  /** The host installed it as a part of a plugin or an extension, whose folder is `root`. */
  | {
    readonly kind: "plugin";
    readonly name: string;
    readonly root: string;
    /** Whether that folder is the host's own copy, which it replaces when the plugin is updated. */
    readonly isCopy?: boolean;
  };

export const HAND_PLACED: Origin = { kind: "hand-placed" };

export function pluginNameOf(origin: Origin | undefined): string | null {
  return origin?.kind === "plugin" ? origin.name : null;
}
