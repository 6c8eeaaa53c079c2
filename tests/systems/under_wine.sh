#!/usr/bin/env bash
# Unpacks $ZIP into a folder with a Korean name, puts scripts that run its programs under Wine in the
# place of the Linux ones, and runs the tool's shell tests and windows_checks.sh with those.
set -eu
export LC_ALL=C.UTF-8 NATIVE=$BUILD WINEDEBUG=-all WINEPREFIX=$BUILD/windows/wine WINEDLLOVERRIDES='mscoree,mshtml='
top=$BUILD/windows/tested
rm -rf "$top" && mkdir -p "$top/bin"
unzip -q "$ZIP" -d "$top/내 도구"
UNPACKED=$(echo "$top/내 도구"/*)
export UNPACKED WINE_TMPDIR=${TMPDIR:-/tmp}

# Its services are started here, so that they hold no test's output open.
mkdir -p "$WINEPREFIX"
wineserver -p </dev/null >/dev/null 2>&1 || true
trap 'wineserver -k' EXIT
wine wineboot </dev/null >/dev/null 2>&1

# Wine takes APPDATA from its registry, so the folder there leads to the test's own. TMPDIR is where it
# looks for its server.
settings=$(echo "$WINEPREFIX"/drive_c/users/*/AppData/Roaming)/bytewright
for program in bytewright bytewright-gen; do
    cat >"$top/bin/$program" <<EOF
#!$BASH
[ "$settings" -ef "\${XDG_CONFIG_HOME-}/bytewright" ] || ln -sfn "\${XDG_CONFIG_HOME-}/bytewright" "$settings"
export TMPDIR=\$WINE_TMPDIR
[ -z "\${BYTEWRIGHT_PATH-}" ] || export BYTEWRIGHT_PATH=\${BYTEWRIGHT_PATH//:/;}
exec timeout --foreground 30 wine "\$UNPACKED/$program.exe" "\$@"
EOF
    chmod +x "$top/bin/$program"
done
ln -s "$BUILD/make-sample" "$UNPACKED/schemas" "$top/bin"

. tests/systems/suites.sh
run_suites "$top" tests/systems/not_on_windows.txt tests/systems/windows_checks.sh tests/{tool,text,tables}/*_test.sh
