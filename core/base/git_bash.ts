/** A path on a drive, as Git Bash writes it: `/c/Users/me`. */
const ON_DRIVE = /^\/([a-z])(?:\/|$)/i;

interface System {
  readonly os: string;
  readonly env: (name: string) => string | undefined;
}

/** Whether slash was called from Git Bash, or from another shell of MSYS. */
export function isInGitBash({ os, env }: System): boolean {
  return os === "windows" && Boolean(env("MSYSTEM"));
}

/** Turns Git Bash's `/c/Users/me` into `C:/Users/me`. Any other path stays as it is. */
export function withDriveLetter(path: string): string {
  return path.replace(ON_DRIVE, (_, drive: string) => `${drive.toUpperCase()}:/`);
}
