#!/bin/sh
# archive.sh OUTPUT.a INPUT.a...
# Makes the static library as one object that exports only the C interface, so that its Boost and
# its templates never meet those of the program that links it.
set -eu
archive=$1
object=${archive%.a}.o
shift
if [ "$(uname)" = Darwin ]; then
  ld -r -S -all_load -exported_symbol '_jevbridge_*' "$@" -o "$object"
else
  ld -r --force-group-allocation --whole-archive "$@" -o "$object"
  # objcopy cannot hide a "unique" symbol until it has made it weak.
  nm -P "$object" | awk '$2 == "u" { print $1 } END { print "#" }' >"$object.unique"
  objcopy --strip-debug --weaken-symbols="$object.unique" "$object"
  objcopy --wildcard --keep-global-symbol='jevbridge_*' "$object"
fi
rm -f "$archive"
ar rcs "$archive" "$object"
rm -f "$object" "$object.unique"
