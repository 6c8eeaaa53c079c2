#!/bin/sh
# mirror.sh FROM TO [SKIP]: gives TO the C files of FROM and no others, except those that match the
# pattern SKIP. Files that are already the same keep their dates.
set -eu
from=$1 to=$2 skip=${3-}

for file in "$to"/*.[ch]; do
    [ -e "$from/${file##*/}" ] || rm -f "$file"
done
for file in "$from"/*.[ch]; do
    name=${file##*/}
    case $name in $skip | '*.[ch]') continue ;; esac
    cmp -s "$file" "$to/$name" || cp "$file" "$to/$name"
done
