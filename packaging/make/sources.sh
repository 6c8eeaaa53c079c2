#!/bin/sh
# sources.sh FOLDER PACKAGE...: unpacks Debian's source packages as FOLDER/PACKAGE. apt gets lists of
# its own, made from the system's, so this needs no root and changes no setting.
set -eu
mkdir -p "$1/apt/lists/partial" "$1/apt/parts"
cd "$1/apt"
shift

for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources; do
    grep -qsE '^(deb|URIs:) .*/(debian|ubuntu)' "$list" || continue
    sed -e '/^deb-src /d' -e 's/^deb /deb-src /' -e 's/^Types:.*/Types: deb-src/' "$list" >"parts/${list##*/}"
done

apt() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/parts" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}

apt update
for package; do
    rm -rf "${package:?}"_* "../$package"
    apt source --download-only "$package" >/dev/null
    dpkg-source -q --no-check --no-copy -x "$package"_*.dsc "../$package" >/dev/null
done
