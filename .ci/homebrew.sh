# shellcheck shell=bash
# What .ci/setup.sh needs on macOS. This file must also suit the bash 3 that macOS comes with.

command -v brew >/dev/null || fail 4 "on macOS, building needs Homebrew: https://brew.sh"
homebrew=$(brew --prefix)

# need_formulas NAME...
need_formulas() {
  local name absent=""
  for name; do [[ -e $homebrew/opt/$name ]] || absent="$absent $name"; done
  [[ -n $absent ]] || return 0
  [[ ${JEVBRIDGE_DEV_APT-} != off ]] || fail 4 "some packages are missing. Run: brew install$absent"
  say "installing$absent"
  # shellcheck disable=SC2086
  brew install -q $absent </dev/null >&2 || fail 4 "Homebrew could not install them"
}

# Meson gives an installed library its full path for a name, which moving it would break.
make_movable() {
  local library=$1/lib/libjevbridge.1.dylib name=@rpath/libjevbridge.1.dylib installed_as program
  installed_as=$(otool -D "$library" | tail -n 1)
  install_name_tool -id $name "$library"
  for program in "$1"/bin/jevbridge*; do install_name_tool -change "$installed_as" $name "$program"; done
}

need_formulas bash coreutils flock
export PATH=$homebrew/opt/coreutils/libexec/gnubin:$homebrew/bin:$PATH
export PKG_CONFIG_PATH=${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$homebrew/opt/sqlite/lib/pkgconfig
export BOOST_ROOT=${BOOST_ROOT:-$homebrew/opt/boost}
export CPATH=${CPATH:+$CPATH:}$homebrew/include LIBRARY_PATH=${LIBRARY_PATH:+$LIBRARY_PATH:}$homebrew/lib
((BASH_VERSINFO[0] >= 4)) || exec "$homebrew/bin/bash" "$0" "$@"
