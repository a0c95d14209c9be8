# The script that npm writes for PowerShell calls this file, with all the arguments as one array.

# PowerShell has changed some arguments by now, and only the text of the calls that led here says what was typed.
function Get-TypedText { (Get-PSCallStack | Select-Object -Skip 3 | ForEach-Object { $_.Position.Text }) -join "`n" }

$words = @(foreach ($word in $args[0]) {
  if ($null -eq $word) {
    # PowerShell takes @src for the variable $src, and gives nothing if there is none.
    foreach ($name in [regex]::Matches((Get-TypedText), '(?<=\s@)\w+(?=\s|$)')) {
      if (Test-Path "variable:$name") { continue }
      [Console]::Error.WriteLine("slash: error: PowerShell takes @$name for a variable; write '@$name'")
      exit 2
    }
    ''
  } elseif ($word -isnot [array]) {
    "$($word -join '')"
  } elseif (-not (Get-TypedText).Contains(',')) {
    # The list of a variable or a command, such as (git diff --name-only), gives an argument for each item.
    $word | ForEach-Object { "$_" }
  } elseif ((Get-TypedText).Contains("$($word | Select-Object -First 1), ")) {
    $word -join ', '
  } else {
    $word -join ','
  }
})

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
