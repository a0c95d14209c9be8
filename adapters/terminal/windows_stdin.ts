const STD_INPUT_HANDLE = -10;
const OBJECT_BASIC_INFORMATION = 0;
const FILE_WRITE_DATA = 2;

/**
 * Whether slash could write to its stdin too. Where Node gives a child a socket on Unix, it gives such a pipe on
 * Windows. The pipes of cmd, PowerShell and Git Bash go one way only.
 */
export function isStdinTwoWay(): boolean {
  const kernel = Deno.dlopen("kernel32.dll", { GetStdHandle: { parameters: ["i32"], result: "pointer" } });
  const nt = Deno.dlopen("ntdll.dll", {
    NtQueryObject: { parameters: ["pointer", "i32", "buffer", "u32", "pointer"], result: "i32" },
  });
  const stdin = kernel.symbols.GetStdHandle(STD_INPUT_HANDLE);
  // This is a PUBLIC_OBJECT_BASIC_INFORMATION, which stays empty if the call fails.
  const information = new Uint32Array(14);
  nt.symbols.NtQueryObject(stdin, OBJECT_BASIC_INFORMATION, information, information.byteLength, null);
  const grantedAccess = information[1]!;
  return (grantedAccess & FILE_WRITE_DATA) !== 0;
}
