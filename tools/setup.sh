# shellcheck shell=bash disable=SC2034
# Shared by the scripts that build: the packages they need, and how to get them.
# Standard input and output belong to the program, so nothing here uses them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# As Debian calls them. environment.yml has them all for conda-forge.
program_packages=(g++ cmake ninja-build pkg-config libtbb-dev libcli11-dev libhwy-dev libfmt-dev
  libsimdjson-dev libxxhash-dev libisal-dev libzstd-dev libzip-dev zlib1g-dev
  libncurses-dev libhpdf-dev libfribidi-dev fonts-dejavu-core)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev python3-dev pybind11-dev python3-pytest python3-numpy
  python3-pandas python3-lzstring acl zip qqwing gzip zstd tabix parallel tmux poppler-utils time)

# On a cluster sudo is there, but would only ask for a password and then refuse.
may_be_root() {
  [ "$(id -u)" -eq 0 ] || sudo -n true 2>/dev/null ||
    { command -v sudo >/dev/null && id -nG | grep -qwE 'sudo|admin|wheel'; }
}

# Installs those of the Debian packages that are missing.
need_packages() {
  local missing=() package installed sudo=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  [ "$(id -u)" -eq 0 ] || sudo=(sudo)
  if ! command -v apt-get >/dev/null || ! may_be_root; then
    echo "Missing, and not to be had with apt here: ${missing[*]}" >&2
    return 1
  fi
  echo "Installing: ${missing[*]}" >&2
  {
    "${sudo[@]}" apt-get update -qq &&
      "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } </dev/null >&2
}

# Whether that folder is a conda environment with all of environment.yml.
is_complete() {
  local package
  while read -r package; do
    compgen -G "$1/conda-meta/$package-[0-9]*.json" >/dev/null || return 1
  done < <(sed -n 's/^  - //p' "$root/environment.yml")
}

# Makes build/conda. An active environment is the user's own, and so is never changed.
make_environment() {
  local conda
  conda=$(command -v micromamba "${MAMBA_EXE:-}" mamba "${CONDA_EXE:-}" conda | head -n 1)
  [ -n "$conda" ] || return 1
  echo "Installing environment.yml into build/conda" >&2
  rm -rf "$root/build/conda"
  # Not "nodefaults" in the file, which conda 26.7 takes for the name of a channel.
  CONDA_CHANNELS=conda-forge "$conda" env create --yes --quiet --prefix "$root/build/conda" --file "$root/environment.yml" >&2
}

# Prints the folder that has the Debian packages given, or their like, and installs them if it must.
find_prefix() {
  local prefix
  for prefix in "${CONDA_PREFIX:-}" "$(cat "$root/build/prefix" 2>/dev/null)" "$root/build/conda"; do
    is_complete "$prefix" && echo "$prefix" && return
  done
  need_packages "$@" && echo /usr && return
  make_environment && echo "$root/build/conda" && return
  echo "Install them as root, or get micromamba, which needs no root. Trying with what the system has." >&2
  echo /usr
}

# Makes the packages available to what follows. A build with other ones starts afresh.
use_packages() {
  local prefix
  prefix=$(find_prefix "$@")
  if [ "$prefix" != "$(cat "$root/build/prefix" 2>/dev/null || echo /usr)" ]; then
    rm -rf "$root"/build/{CMakeCache.txt,CMakeFiles,build.ninja}
  fi
  echo "$prefix" >"$root/build/prefix"
  python=$prefix/bin/python3
  if [ "$prefix" != /usr ]; then
    export PATH=$prefix/bin:$PATH CXX=$prefix/bin/g++ CMAKE_PREFIX_PATH=$prefix
  elif [ -n "${CONDA_PREFIX:-}" ]; then
    # Or CMake would mix the few libraries of that environment with the system's.
    export CMAKE_PREFIX_PATH=/usr
  fi
}

# Both ends of a pipe may be building at once.
lock_build() {
  mkdir -p "$root/build"
  exec 9>"$root/build/.lock"
  if command -v flock >/dev/null; then flock 9; fi
}
