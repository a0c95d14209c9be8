/** How a command came to be where it is. */
export type Origin =
  /** Someone put the file in one of its host's folders. */
  | { readonly kind: "hand-placed" }
  /** The host installed it as a part of a plugin or an extension, whose folder is `root`. */
  | { readonly kind: "plugin"; readonly name: string; readonly root: string };

export const HAND_PLACED: Origin = { kind: "hand-placed" };
