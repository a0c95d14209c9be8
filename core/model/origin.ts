/** How a command's file got into its folder. */
export type Origin =
  /** Someone put the file in one of its host's folders. */
  | { readonly kind: "hand-placed" }
  /** The host installed the file as a part of a plugin or an extension, whose folder is `root`. */
  | {
    readonly kind: "plugin";
    readonly name: string;
    readonly root: string;
    /** True if that folder is the host's own copy, which is replaced when the plugin is updated. */
    readonly isCopy?: boolean;
  };

export const HAND_PLACED: Origin = { kind: "hand-placed" };

export function pluginNameOf(origin: Origin | undefined): string | null {
  return origin?.kind === "plugin" ? origin.name : null;
}
