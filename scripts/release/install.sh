#!/bin/sh
# Installs slash from a release, for this system and processor.
#
#   SLASH_INSTALL_DIR   the folder to install into; ~/.local/bin by default
#   SLASH_RELEASE_URL   the address under which the release's files lie; by default, the release that has this script

# A shell runs nothing in these braces until it has read the last one, so a download that is cut short does nothing.
{
  set -eu

  # The release writes its own address here.
  published_url=''

  fail() {
    printf 'slash was not installed: %s\n' "$1" >&2
    exit 1
  }

  has() {
    command -v "$1" >/dev/null 2>&1
  }

  processor() {
    case $(uname -m) in
      x86_64 | amd64) echo x86_64 ;;
      aarch64 | arm64) echo aarch64 ;;
      *) fail "there is no build for the processor $(uname -m)" ;;
    esac
  }

  asset_name() {
    cpu=$(processor) || exit 1
    case $(uname -s) in
      Linux)
        case $(ldd --version 2>&1) in
          *musl*) fail "slash needs glibc, and this system has musl, as Alpine does" ;;
        esac
        echo "slash-$cpu-unknown-linux-gnu"
        ;;
      Darwin)
        # A shell that runs under Rosetta is told that the processor is Intel's.
        if [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then cpu=aarch64; fi
        echo "slash-$cpu-apple-darwin"
        ;;
      # Windows 11 on Arm runs this build too.
      MINGW* | MSYS*) echo slash-x86_64-pc-windows-msvc.exe ;;
      *) fail "there is no build for the system $(uname -s)" ;;
    esac
  }

  # Saves the release's file $1 as $2.
  download() {
    if has curl; then
      curl -fsSL -o "$2" "$url/$1" || fail "cannot download $url/$1"
    elif has wget; then
      wget -q -O "$2" "$url/$1" || fail "cannot download $url/$1"
    else
      fail "this script needs curl or wget"
    fi
  }

  # Prints the SHA-256 sum of stdin, followed by a space and a name.
  sha256() {
    if has sha256sum; then
      sha256sum
    elif has shasum; then
      shasum -a 256
    else
      fail "this script needs sha256sum or shasum, to check the download"
    fi
  }

  # Prints the sum that the list on stdin gives for the file $1.
  listed_sum() {
    while read -r sum name; do
      if [ "$name" = "$1" ]; then
        echo "$sum"
        return
      fi
    done
    fail "SHA256SUMS has no line for $1"
  }

  # Git Bash rewrites an argument such as /review into a Windows path when it starts an .exe. This script stops that.
  git_bash_wrapper() {
    cat <<'END'
#!/bin/sh
export SLASH_SAVED_MSYS2_ARG_CONV_EXCL="${MSYS2_ARG_CONV_EXCL+=$MSYS2_ARG_CONV_EXCL}" MSYS2_ARG_CONV_EXCL='*'; exec "$0.exe" "$@"
END
  }

  advise_on_path() {
    case :$PATH: in
      *:"$folder":* | *:"$folder"/:*)
        found=$(command -v slash) || return 0
        [ "$(cd "${found%/*}" && pwd)" = "$folder" ] || printf 'Another slash comes first on PATH: %s\n' "$found"
        ;;
      *) printf '%s is not on PATH. Add it in the start-up file of your shell.\n' "$folder" ;;
    esac
  }

  url=${SLASH_RELEASE_URL:-$published_url}
  url=${url%/}
  [ -n "$url" ] || fail "this copy of the script is from no release; set SLASH_RELEASE_URL"
  asset=$(asset_name) || exit 1
  case $asset in
    *.exe) program=slash.exe ;;
    *) program=slash ;;
  esac

  folder=${SLASH_INSTALL_DIR:-${HOME:?set HOME or SLASH_INSTALL_DIR}/.local/bin}
  mkdir -p -- "$folder" || fail "cannot make the folder $folder; set SLASH_INSTALL_DIR"
  folder=$(CDPATH='' cd -- "$folder" && pwd)
  [ ! -d "$folder/slash" ] || fail "$folder/slash is a folder"

  # The download lies on the same disk as its final place, so that one rename replaces an earlier slash.
  staging=$(mktemp -d "$folder/.slash-install.XXXXXX") || fail "cannot write to $folder; set SLASH_INSTALL_DIR"
  trap 'rm -rf "$staging"' EXIT
  trap 'exit 1' HUP INT TERM

  download SHA256SUMS "$staging/SHA256SUMS"
  expected=$(listed_sum "$asset" <"$staging/SHA256SUMS") || exit 1
  download "$asset" "$staging/$program"
  actual=$(sha256 <"$staging/$program") || exit 1
  [ "${actual%% *}" = "$expected" ] || fail "the download of $asset does not match its sum in SHA256SUMS"

  chmod 755 "$staging/$program"
  version=$("$staging/$program" --version </dev/null) || fail "$asset does not run on this system"

  if [ "$program" = slash.exe ]; then
    git_bash_wrapper >"$staging/wrapper"
    chmod 755 "$staging/wrapper"
    # The wrapper goes first, because Git Bash takes `slash` to mean slash.exe while only that file is there.
    mv -f "$staging/wrapper" "$folder/slash" || fail "cannot write $folder/slash"
  fi
  mv -f "$staging/$program" "$folder/$program" || fail "cannot replace $folder/$program"
  # The first call unpacks some files beside the binary, which the other users of a shared folder could not do.
  "$folder/$program" --version </dev/null >/dev/null

  printf 'Installed %s as %s\n' "$version" "$folder/$program"
  advise_on_path
}
