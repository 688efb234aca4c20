# shellcheck shell=bash
# Compilers for systems other than this one. Each function leaves the environment such that ./dev
# builds for its system, in a folder of its own. Both need Debian on x86-64.

: "${root:?}" "${cache:?}"
debian_libs=/usr/lib/x86_64-linux-gnu

# start_kit NAME: makes $kit, which has the headers of our dependencies and none of this system's own.
start_kit() {
  want_packages doctest-dev libunistring-dev
  need_build_tools
  local venv=$cache/dist/venv
  need_python_packages "$root/.ci/dist/requirements.txt" "$venv"
  export PATH=$venv/bin:$PATH
  zig=$(echo "$venv"/lib/*/site-packages/ziglang)
  kit=$cache/dist/$1
  mkdir -p "$kit"/{include/openssl,lib/pkgconfig}
  ln -sf -t "$kit/include" /usr/include/{boost,CLI,doctest,fmt,valijson} \
    /usr/include/{csv,idn2,libpsl,sqlite3,utf8proc}.h
  ln -sf -t "$kit/include/openssl" /usr/include/{,x86_64-linux-gnu/}openssl/*
  describe CLI11 ""
  describe doctest ""
  describe fmt "" -DFMT_HEADER_ONLY
  export JEVBRIDGE_BUILD_DIR=$root/build-$1
}

# put FILE: writes it only if it would change, since all that depends on it is then built again.
put() {
  cat >"$1.new"
  chmod +x "$1.new"
  if cmp -s "$1.new" "$1"; then rm "$1.new"; else mv "$1.new" "$1"; fi
}

# describe PACKAGE LIBS [CFLAGS]: for pkg-config.
describe() {
  printf 'Name: %s\nDescription:\nVersion: %s\nCflags: %s\nLibs: %s\n' \
    "$1" "$(pkg-config --silence-errors --modversion "$1" || echo 0)" "${3-}" "$2" | put "$kit/lib/pkgconfig/$1.pc"
}

# finish_kit SYSTEM CPU ARCHIVER LINKER_FLAGS
finish_kit() {
  describe libidn2 "-L$kit/lib -lidn2 -lunistring"
  describe libpsl "-L$kit/lib -lpsl -lidn2 -lunistring"
  describe libutf8proc "-L$kit/lib -lutf8proc"
  describe openssl "-L$kit/lib -lssl -lcrypto"
  describe sqlite3 "-L$kit/lib -lsqlite3"
  put "$kit/meson.ini" <<INI
[binaries]
c = '$kit/cc'
cpp = '$kit/c++'
ar = '$3'
strip = 'strip'
pkg-config = 'pkg-config'
[properties]
pkg_config_libdir = '$kit/lib/pkgconfig'
boost_includedir = '$kit/include'
boost_librarydir = '$kit/lib'
needs_exe_wrapper = true
[built-in options]
c_link_args = ['-L$kit/lib', $4]
cpp_link_args = ['-L$kit/lib', $4]
[host_machine]
system = '$1'
cpu_family = '$2'
cpu = '$2'
endian = 'little'
INI
  export JEVBRIDGE_MESON_OPTIONS="--cross-file=$kit/meson.ini -Dengine_group=100 ${JEVBRIDGE_MESON_OPTIONS-}"
}

# Any Linux with glibc 2.28. Zig is clang with libc++ and each glibc's list of functions. All else is
# linked in from Debian's static libraries; one that needs a later glibc fails to link.
for_old_linux() {
  start_kit linux
  local tool
  for tool in cc c++; do
    put "$kit/$tool" <<SCRIPT
#!/bin/sh
export ZIG_GLOBAL_CACHE_DIR='$cache/dist/zig' ZIG_LOCAL_CACHE_DIR='$cache/dist/zig'
exec '$zig/zig' $tool -target x86_64-linux-gnu.2.28 -g0 -fno-sanitize=undefined \\
  -isystem '$kit/include' "\$@"
SCRIPT
  done
  ln -sf -t "$kit/lib" $debian_libs/lib{crypto,csv,psl,sqlite3,ssl,unistring,utf8proc}.a
  # Less its aliases for old programs, whose versions only its own shared library defines.
  objcopy -D --wildcard --strip-symbol '*@IDN2_*' $debian_libs/libidn2.a "$kit/libidn2.stripped"
  put "$kit/lib/libidn2.a" <"$kit/libidn2.stripped"
  finish_kit linux x86_64 ar ""
}

# stub NAME INSTALLED_AS: what Apple's linker needs of a library, which is the names on stdin.
stub() {
  put "$kit/lib/lib$1.tbd" <<TBD
--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos ]
install-name: '$2'
exports:
  - targets: [ arm64-macos ]
    symbols: [ $(sed 's/@.*//; s/^/_/' | sort -u | paste -sd,) ]
...
TBD
}

exports_of() { nm -Dj --defined-only "$@"; }

# macOS on arm64, with the headers and the stub of its C library that Zig carries. Homebrew's libraries
# and libc++ are stubs too, with the names that Debian's builds of them export.
for_macos() {
  want_packages clang-16 libc++-16-dev libc++abi-16-dev lld-16 llvm-16
  start_kit macos
  local llvm=/usr/lib/llvm-16 name
  local common="-target arm64-apple-macos13.3 -B$llvm/bin -fuse-ld=lld -nostdlibinc -isystem '$kit/include'"
  local system="-isystem '$zig/lib/libc/include/any-macos-any' -Wno-unused-command-line-argument"
  put "$kit/cc" <<<"#!/bin/sh"$'\n'"exec clang-16 $common $system \"\$@\""
  put "$kit/c++" <<<"#!/bin/sh"$'\n'"exec clang++-16 $common -nostdinc++ \
    -isystem $llvm/include/c++/v1 $system \"\$@\""
  ln -sf "$zig/lib/libc/darwin/libSystem.tbd" "$kit/lib"
  exports_of $llvm/lib/libc++{,abi}.so.1 | stub c++ /usr/lib/libc++.1.dylib
  printf '%s\n' iconv{,_open,_close} | stub iconv /usr/lib/libiconv.2.dylib
  for name in crypto csv idn2 psl sqlite3 ssl unistring utf8proc; do
    exports_of "$debian_libs/lib$name.so" | stub $name "/opt/homebrew/lib/lib$name.dylib"
  done
  finish_kit darwin aarch64 llvm-ar-16 "'-Wl,-platform_version,macos,13.3,14.0'"
}
