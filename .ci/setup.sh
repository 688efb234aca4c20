# shellcheck shell=bash
# Installs and builds, for ./dev and the scripts beside this one, which set `root`.
# Nothing here reads stdin or writes to stdout: those belong to the command that follows.

: "${root:?}"

say() { printf 'dev: %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }

fail() {
  say "$2"
  exit "$1"
}

on_macos() { [[ $(uname) == Darwin ]]; }

# shellcheck source=.ci/homebrew.sh
if on_macos; then source "$root/.ci/homebrew.sh"; fi
build=$(cd "$root" && readlink -m "${JEVBRIDGE_BUILD_DIR:-build}")
cache=$(cd "$root" && readlink -m "${JEVBRIDGE_DEV_CACHE:-.cache}")
missing=()
read -ra new_build_options <<<"${JEVBRIDGE_MESON_OPTIONS-}"

# run_each PREFIX NAME...: calls each function PREFIX_NAME, and fails at the end if any did.
run_each() {
  local name status began failed=()
  for name in "${@:2}"; do
    began=$SECONDS
    # A subshell outside any condition, so that a failure ends its own function and no other.
    set +e
    (set -e && "$1_$name")
    status=$?
    set -e
    ((status == 0)) || failed+=("$name")
    say "$1 $name: $( ((status)) && echo FAILED || echo passed) in $((SECONDS - began)) s"
  done
  ((${#failed[@]} == 0)) || fail 1 "$1 failed: ${failed[*]}"
}

# run_chosen PREFIX "ALL NAMES" [NAME...]: run_each on those named, or else on all.
run_chosen() {
  local name all
  read -ra all <<<"$2"
  for name in "${@:3}"; do [[ " $2 " == *" $name "* ]] || fail 2 "choose among: $2"; done
  if (($# > 2)); then run_each "$1" "${@:3}"; else run_each "$1" "${all[@]}"; fi
}

# locked FOLDER COMMAND...: two calls of ./dev at once take turns.
locked() {
  mkdir -p "$1"
  (flock 9 && "${@:2}" 9>&-) 9>"$1/.dev.lock" </dev/null >&2
}

# A compiler takes up to 1.3 GB here.
parallel_jobs() {
  local cores fit=$(($(getconf _PHYS_PAGES) * $(getconf PAGE_SIZE) / 1400000000))
  cores=$(nproc)
  echo $((fit < 1 ? 1 : fit < cores ? fit : cores))
}

# want_command COMMAND PACKAGE: a command counts wherever it came from.
want_command() { has "$1" || missing+=("$2"); }

want_packages() {
  has dpkg-query || return 0
  local package installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) || true
  for package; do
    [[ $installed$'\n' == *"installed $package"$'\n'* && $installed != *"-installed $package"* ]] ||
      missing+=("$package")
  done
}

offered_version() {
  LC_ALL=C apt-cache policy "$1" 2>/dev/null | sed -n 's/^ *Candidate: \([0-9]*:\)\?\([0-9]\)/\2/p'
}

offered_from() { dpkg --compare-versions "$(offered_version "$1")" ge "$2"; }

# These go by different names from one release to the next.
package_names() {
  local package
  for package; do
    case $package in
      @boost)
        if offered_from libboost-dev 1.83; then echo libboost-dev libboost-url-dev
        else echo libboost1.81-dev; fi
        ;;
      @chromium) if grep -qs '^ID=ubuntu' /etc/os-release; then echo chromium-browser; else echo chromium; fi ;;
      @shell) if [[ -n $(offered_version chromium-headless-shell) ]]; then echo chromium-headless-shell; fi ;;
      @cargo) if offered_from rustc 1.75; then echo cargo; else echo cargo-web; fi ;;
      @clippy)
        if offered_from rustc 1.75; then echo rust-clippy rustfmt
        else echo rust-web-clippy rustfmt-web; fi
        ;;
      *) echo "$package" ;;
    esac
  done | xargs
}

install_missing() {
  ((${#missing[@]})) || return 0
  has apt-get || fail 4 "please install: ${missing[*]#@}"
  local as_root=(env DEBIAN_FRONTEND=noninteractive) names
  if [[ ${JEVBRIDGE_DEV_APT-} == off ]] ||
    { ((EUID)) && ! { has sudo && { [[ -t 2 ]] || sudo -n true 2>/dev/null; }; }; }; then
    say "some system packages are missing. Install them, then try again:"
    fail 4 "  sudo apt-get update && sudo apt-get install $(package_names "${missing[@]}")"
  fi
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  say "some system packages are missing; updating apt's lists"
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "going on with the lists as they are"
  read -ra names <<<"$(package_names "${missing[@]}")"
  say "installing ${names[*]}"
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends --no-remove \
    -o DPkg::Lock::Timeout=300 "${names[@]}" </dev/null >/dev/null ||
    fail 4 "apt could not install them. To see why, run: sudo apt-get install ${names[*]}"
  missing=()
  hash -r
}

need_browser() {
  [[ -z ${JEVBRIDGE_CHROME_EXECUTABLE-}${JEVBRIDGE_CDP_URL-} ]] || return 0
  local browser
  if on_macos; then return 0; fi # Applications are not on PATH; jevbridge says if there is none.
  for browser in chromium chromium-browser google-chrome google-chrome-stable microsoft-edge; do
    if has "$browser"; then return 0; fi
  done
  # Left for the next install_missing, so that one command names everything.
  missing+=(@chromium @shell fonts-liberation)
}

need_build_tools() {
  if on_macos; then
    need_formulas boost cli11 fmt libcsv libidn2 libpsl meson ninja openssl@3 pkgconf sqlite utf8proc valijson
  fi
  has "${CXX:-g++}" || has c++ || missing+=(g++)
  want_command meson meson
  want_command ninja ninja-build
  want_command pkg-config pkg-config
  want_packages ca-certificates libcli11-dev libcsv-dev libfmt-dev libidn2-dev libpsl-dev \
    libsqlite3-dev libssl-dev libutf8proc-dev libvalijson-dev
  if has dpkg-query && [[ -z ${BOOST_ROOT-} ]]; then
    local boost
    boost=$(sed -n 's/^#define BOOST_VERSION //p' /usr/include/boost/version.hpp 2>/dev/null) || true
    ((${boost:-0} >= 108100)) || missing+=(@boost)
    ((${boost:-0} < 108300)) || want_packages "libboost-url1.$((boost / 100 % 1000))-dev"
  fi
  install_missing
}

need_test_tools() {
  ! on_macos || fail 4 "the tests need Linux"
  want_packages doctest-dev
  if grep -qs '^ID=debian' /etc/os-release; then want_command chromium-headless-shell @shell; fi
  want_command cmake cmake
  want_command git git
  want_command openssl openssl
  want_command xauth xauth
  want_command xvfb-run xvfb
  want_command abidiff abigail-tools
  need_build_tools
}

need_linters() {
  want_command clang-format-16 clang-format-16
  want_command clang-tidy-22 clang-tidy-22
  want_command shellcheck shellcheck
  has cargo-clippy && has rustfmt || missing+=(@clippy)
}

need_node() {
  want_command node nodejs
  want_command npm npm
  [[ -f $(node_headers)/node_api.h ]] || missing+=(libnode-dev)
}

node_headers() {
  local node
  node=$(node -p process.execPath 2>/dev/null) || node=/usr/bin/node
  echo "${node%/bin/*}/include/node"
}

need_rust() {
  PATH=$PATH:${CARGO_HOME:-${HOME-}/.cargo}/bin
  want_command cargo @cargo
}

# need_python_packages FILE [VENV]: installs a list of requirements, again when it changes.
need_python_packages() {
  local venv=${2:-$cache/venv} stamp
  stamp=$venv/$(basename "$(dirname "$1")").installed
  cmp -s "$1" "$stamp" && [[ -x $venv/bin/python ]] && return 0
  python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
  install_missing
  say "installing the packages of ${1#"$root/"} into $venv"
  [[ -x $venv/bin/python && -x $venv/bin/pip ]] || locked "$cache" python3 -m venv --clear "$venv"
  locked "$cache" "$venv/bin/python" -m pip install -q --disable-pip-version-check -r "$1"
  cp "$1" "$stamp"
}

# need_node_tools: eslint, prettier and tsc, in $cache/node.
need_node_tools() {
  cmp -s "$root/.ci/lint/package.json" "$cache/node/installed" && return 0
  need_node
  install_missing
  say "installing the packages of .ci/lint/package.json into $cache/node"
  install -D -m 644 "$root/.ci/lint/package.json" "$cache/node/package.json"
  locked "$cache" npm install --prefix "$cache/node" --no-audit --no-fund --loglevel=error
  cp "$root/.ci/lint/package.json" "$cache/node/installed"
}

exec_python() {
  need_python_packages "$root/tests/requirements.txt"
  export PYTHONPATH=$root:$root/bindings/python JEVBRIDGE_BUILD_DIR=$build JEVBRIDGE_DEV_CACHE=$cache
  LD_PRELOAD=${JEVBRIDGE_TEST_PRELOAD-} exec "$cache/venv/bin/python" "$@"
}

# configured OPTION: its value in the build folder.
configured() {
  python3 -c 'import json, sys
print(next(o["value"] for o in json.load(open(sys.argv[1])) if o["name"] == sys.argv[2]))' \
    "$build/meson-info/intro-buildoptions.json" "$1"
}

quietly() {
  local output
  output=$("$@" 2>&1) || fail 4 "$* failed:"$'\n'"$output"
}

configure() {
  need_build_tools
  [[ -f $build/build.ninja ]] && return 0
  say "configuring $build"
  locked "$build" quietly meson setup "$build" "$root" "${new_build_options[@]}"
}

configure_tests() {
  new_build_options+=(-Dtests=true)
  configure
  [[ $(configured tests) == True ]] || locked "$build" quietly meson configure "$build" -Dtests=true
  # Meson does not notice a new file among the unit tests.
  [[ $build/build.ninja -nt $root/tests/unit ]] ||
    locked "$build" quietly meson setup --reconfigure "$build" "$root"
}

build() {
  configure
  [[ $(ninja -C "$build" -n "$@" 2>&1) == *"no work to do"* ]] && return 0
  say "building; the first time takes a few minutes"
  locked "$build" ninja -C "$build" -j "$(parallel_jobs)" "$@" || fail 4 "the build failed"
}

# What clang-tidy needs of a build.
need_generated_sources() {
  need_test_tools
  configure_tests
  build build.ninja
  local sources
  mapfile -t sources < <(ninja -C "$build" -t targets all | sed -n 's/\(\.[ch]pp\): CUSTOM_COMMAND.*/\1/p')
  build "${sources[@]}"
}
