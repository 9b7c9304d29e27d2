#!/bin/sh
# Installs a release's executable as `threadmind` in ~/.local/bin, or the folder given.
# THREADMIND_RELEASE_URL names another place that has the release's files.
set -eu

# The release workflow fills this in.
published_at=

fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

executable_name() {
  case $(uname -s) in
    Linux) os=linux ;;
    Darwin) os=macos ;;
    *) fail "This script is for Linux and macOS. On $(uname -s), use the npm package." ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) cpu=x64 ;;
    aarch64 | arm64) cpu=arm64 ;;
    *) fail "There is no executable for $(uname -m)." ;;
  esac
  echo "threadmind-$os-$cpu"
}

download() {
  if has curl; then
    curl --fail --silent --show-error --location --output "$draft/$1" "$release/$1"
  elif has wget; then
    wget -q -O "$draft/$1" "$release/$1"
  else
    fail "This needs curl or wget."
  fi || fail "$release/$1 could not be downloaded. Nothing was installed."
}

checksum() {
  if has sha256sum; then
    sha256sum
  elif has shasum; then
    shasum -a 256
  else
    fail "This needs sha256sum or shasum."
  fi
}

verify() {
  expected=$(awk -v name="$1" '$2 == name { print $1 }' "$draft/SHA256SUMS")
  [ -n "$expected" ] || fail "SHA256SUMS has no checksum for $1. Nothing was installed."
  actual=$(checksum <"$draft/$1")
  [ "${actual%% *}" = "$expected" ] || fail "$1 does not match its checksum. Nothing was installed."
}

main() {
  release=${THREADMIND_RELEASE_URL:-$published_at}
  release=${release%/}
  [ -n "$release" ] || fail "Set THREADMIND_RELEASE_URL to the address that has the release's files."
  bin=${1:-$HOME/.local/bin}
  case $bin in
    -*) fail "Usage: sh install.sh [folder]" ;;
    /*) ;;
    *) bin=$PWD/$bin ;;
  esac
  [ ! -d "$bin/threadmind" ] || fail "$bin/threadmind is a folder. Nothing was installed."
  name=$(executable_name)

  # Beside its place, so that one rename replaces an executable that is running.
  mkdir -p "$bin"
  draft=$(mktemp -d "$bin/.threadmind.XXXXXX")
  trap 'rm -rf "$draft"' EXIT
  trap 'exit 1' HUP INT TERM
  download SHA256SUMS
  download "$name"
  verify "$name"
  chmod 755 "$draft/$name"
  version=$("$draft/$name" --version </dev/null) || fail "$name does not run here. Nothing was installed."
  mv -f "$draft/$name" "$bin/threadmind"

  printf 'Installed ThreadMind %s as %s.\n' "$version" "$bin/threadmind"
  case :$PATH: in
    *:"$bin":*) echo "Next: threadmind setup" ;;
    *) printf 'Add %s to your PATH, then run: threadmind setup\n' "$bin" ;;
  esac
}

# Last, so that a script whose download was cut short does nothing.
main "$@"
