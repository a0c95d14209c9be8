# The script that npm writes for PowerShell calls this file, with all the arguments as one array. PowerShell has made an
# inner array of a word with commas.
$words = @($args | ForEach-Object { $_ } | ForEach-Object { "$($_ -join ',')" })

$nodeOptions = $env:NODE_OPTIONS
$consoleEncoding = [Console]::OutputEncoding
try {
  # On a program's command line, Windows PowerShell would drop double quotes and empty arguments.
  $env:SLASH_ARGUMENTS = ConvertTo-Json -Compress $words
  # NODE_OPTIONS is saved as in slash$ShellId.
  if ($nodeOptions) { $env:SLASH_SAVED_NODE_OPTIONS = "=$nodeOptions" }
  $env:NODE_OPTIONS = $null
  # PowerShell converts the text in a pipe, by default through a code page that lacks most letters.
  $OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)

  if ($MyInvocation.ExpectingInput) {
    $input | & node "$PSScriptRoot/start.js"
  } else {
    & node "$PSScriptRoot/start.js"
  }
} finally {
  # These belong to the user's session, which goes on.
  $env:SLASH_ARGUMENTS = $env:SLASH_SAVED_NODE_OPTIONS = $null
  $env:NODE_OPTIONS = $nodeOptions
  [Console]::OutputEncoding = $consoleEncoding
}
exit $LASTEXITCODE
