/** Whether a file is JavaScript or TypeScript. */
export function isCode(path: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(path);
}

export function isTypeScript(path: string): boolean {
  return /\.[cm]?tsx?$/.test(path);
}

/** What importing a file gives. It depends on the file's name alone. */
export function importTypeOf(path: string): "code" | "json" | "text" {
  if (path.endsWith(".json")) return "json";
  return isCode(path) ? "code" : "text";
}
