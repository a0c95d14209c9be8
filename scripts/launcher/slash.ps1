# PowerShell prefers this to slash.cmd, through which cmd.exe would read an `&` in an argument as its own.
if ($MyInvocation.ExpectingInput) {
  $input | & node "$PSScriptRoot/windows.js" $args
} else {
  & node "$PSScriptRoot/windows.js" $args
}
exit $LASTEXITCODE
