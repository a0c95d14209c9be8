# Installs slash from a release, on Windows.
#
#   SLASH_INSTALL_DIR   the folder to install into; ~\.local\bin by default
#   SLASH_RELEASE_URL   the address under which the release's files lie; by default, the release that has this script

# The braces keep these variables out of the user's session, and a download that is cut short does not parse.
& {
  $ErrorActionPreference = 'Stop'
  # The progress bar makes a download many times slower in Windows PowerShell.
  $ProgressPreference = 'SilentlyContinue'

  # The release writes its own address here.
  $published_url=''

  # Windows 11 on Arm runs this build too.
  $asset = 'slash-x86_64-pc-windows-msvc.exe'

  # Git Bash rewrites an argument such as /review into a Windows path when it starts an .exe. This script stops that.
  $gitBashWrapper = @'
#!/bin/sh
export SLASH_SAVED_MSYS2_ARG_CONV_EXCL="${MSYS2_ARG_CONV_EXCL+=$MSYS2_ARG_CONV_EXCL}" MSYS2_ARG_CONV_EXCL='*'; exec "$0.exe" "$@"
'@

  # Under `iex`, `exit` would close the user's window.
  function Fail($reason) {
    throw "slash was not installed: $reason"
  }

  function Save-ReleaseFile($name, $path) {
    try {
      $response = Invoke-WebRequest -UseBasicParsing -Uri "$url/$name"
    } catch {
      Fail "cannot download $url/${name}: $($_.Exception.Message)"
    }
    # -OutFile would read brackets in the folder's name as a wildcard.
    [IO.File]::WriteAllBytes($path, $response.RawContentStream.ToArray())
  }

  function Get-ListedSum($listPath) {
    foreach ($line in [IO.File]::ReadAllLines($listPath)) {
      $sum, $name = $line -split ' +', 2
      if ($name -ceq $asset) { return $sum }
    }
    Fail "SHA256SUMS has no line for $asset"
  }

  function Get-Version($path) {
    try {
      $output = & $path --version
    } catch {
      Fail "$asset does not run on this system: $($_.Exception.Message)"
    }
    if (-not $output -or $LASTEXITCODE -ne 0) { Fail "$asset does not run on this system" }
    return $output
  }

  # Windows lets a running program be renamed, but not overwritten.
  function Move-IntoPlace($new, $place) {
    $earlier = "$new.earlier"
    try {
      if ([IO.File]::Exists($place)) { [IO.File]::Move($place, $earlier) }
      [IO.File]::Move($new, $place)
    } finally {
      if ([IO.File]::Exists($earlier) -and -not [IO.File]::Exists($place)) { [IO.File]::Move($earlier, $place) }
    }
  }

  $url = if ($env:SLASH_RELEASE_URL) { $env:SLASH_RELEASE_URL.TrimEnd('/') } else { $published_url }
  if (-not $url) { Fail 'this copy of the script is from no release; set SLASH_RELEASE_URL' }

  $folder = if ($env:SLASH_INSTALL_DIR) { $env:SLASH_INSTALL_DIR } else { [IO.Path]::Combine($HOME, '.local', 'bin') }
  $folder = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($folder)
  $program = [IO.Path]::Combine($folder, 'slash.exe')

  # The download lies on the same disk as its final place, so that a rename puts it there.
  $staging = [IO.Path]::Combine($folder, ".slash-install.$([Guid]::NewGuid())")
  $null = [IO.Directory]::CreateDirectory($staging)
  try {
    $list = [IO.Path]::Combine($staging, 'SHA256SUMS')
    Save-ReleaseFile 'SHA256SUMS' $list
    $expected = Get-ListedSum $list

    $download = [IO.Path]::Combine($staging, 'slash.exe')
    Save-ReleaseFile $asset $download
    if ((Get-FileHash -Algorithm SHA256 -LiteralPath $download).Hash -ne $expected) {
      Fail "the download of $asset does not match its sum in SHA256SUMS"
    }
    $version = Get-Version $download

    $wrapper = [IO.Path]::Combine($staging, 'wrapper')
    [IO.File]::WriteAllText($wrapper, $gitBashWrapper.Replace("`r", '') + "`n")
    Move-IntoPlace $wrapper ([IO.Path]::Combine($folder, 'slash'))
    Move-IntoPlace $download $program
  } finally {
    # An earlier slash that is still running cannot be removed.
    Remove-Item -LiteralPath $staging -Recurse -Force -ErrorAction SilentlyContinue
  }

  "Installed $version as $program"
  $onPath = $env:PATH.Split([IO.Path]::PathSeparator) | ForEach-Object { $_.TrimEnd('\', '/') }
  if ($onPath -notcontains $folder.TrimEnd('\', '/')) {
    "$folder is not on PATH. Add it in Settings, under 'Edit environment variables for your account'."
  }
}
