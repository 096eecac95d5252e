# shellcheck shell=bash disable=SC2034
# Shared by the scripts that build: the packages they need, and how to get them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

program_packages=(g++ cmake ninja-build pkg-config libtbb-dev libcli11-dev libhwy-dev libfmt-dev
  libsimdjson-dev libxxhash-dev libisal-dev libzstd-dev libminizip-dev zlib1g-dev
  libncurses-dev libhpdf-dev)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev python3-numpy python3-pandas acl zip qqwing gzip zstd tabix parallel tmux
  poppler-utils python3-dev pybind11-dev python3-pytest)

# Installs those of the packages that are missing. Standard input and output belong to the program.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    [ -e "$root/build/CMakeCache.txt" ] || echo "This needs what Debian calls: $*" >&2
    return
  fi
  local missing=() package installed sudo=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || { echo "There is no sudo: install them as root, then try again." >&2; exit 2; }
    sudo=(sudo)
  fi
  {
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } </dev/null >&2
}

# Runs the rest under a lock, because both ends of a pipe may be building at once.
with_build_lock() {
  mkdir -p "$root/build"
  if command -v flock >/dev/null; then
    (flock 9 && "$@") 9>"$root/build/.lock"
  else
    "$@"
  fi
}
