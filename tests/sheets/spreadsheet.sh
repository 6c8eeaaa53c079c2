#!/usr/bin/env bash
# spreadsheet.sh BUILD [FILE...]: has LibreOffice open and save sheets, in an English and a German
# setting, and requires each to import to the bytes that it came from. FILEs are tried as well.
set -euo pipefail
PATH=$(realpath "$1"):$PATH
shift
if ! command -v soffice >/dev/null; then
    echo "LibreOffice is needed (Debian: libreoffice-calc)" >&2
    exit 1
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/files"
[ $# = 0 ] || cp "$@" "$work/files"
cd "$work"

names=('Wolf, "Grey"' '=1+1' '007' '+1' '-x' '@SUM(1)' '늑대' '1/2' '1e5' '12:30' '5%' '$5' '(5)'
    'TRUE' 'wahr' 'Mar 5' 'Mai 2020' "'quoted" "'=1" ' lead' 'trail ' 'a;b' '1,5' '1.234' '0x1f' '#N/A'
    'Err:502' '"첫 줄\r\n둘째 줄, 끝\r\n"' '"가\n\n\t나 \n 다"' '"=1\n2"' '"\t백호\r"')
floats=(0.1 1.125 12.345 0.100000024 0.00012345678 16777216 3.4028235e38 1e-45 -0.0 inf -inf nan)
edits=()
for i in "${!names[@]}"; do edits+=("monsters[$i].name=${names[i]}"); done
for i in "${!floats[@]}"; do edits+=("monsters[$i].speed_walk=${floats[i]}"); done
make-sample monster_ref 40 | bytewright set - "${edits[@]}" -o files/monsters.bmo >/dev/null
make-sample oni_file 3 >files/melee.oni

# try NAME SEPARATOR LANGUAGE LOCALE [EXPORT_OPTION]: the numbers are LibreOffice's filter codes.
try() {
    local file table sheet count=0
    mkdir "$1" "$1/saved"
    for file in files/*; do
        for table in monsters objects techniques moves; do
            sheet=$1/${file#files/}.$table.csv
            # No format has all four tables.
            bytewright export "$file" --to csv --table $table "${@:5}" -o "$sheet" 2>error ||
                grep -q 'there is no table' error
        done
    done
    echo 1.125 >"$1/setting.csv"
    mkdir -p "$1/profile/user"
    cat >"$1/profile/user/registrymodifications.xcu" <<-END
	<oor:items xmlns:oor="http://openoffice.org/2001/registry">
	<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale">
	<value>$4</value></prop></item></oor:items>
	END
    # Special numbers and formulas are both recognised, which is the harshest setting.
    soffice "-env:UserInstallation=file://$work/$1/profile" --headless \
        --infilter="CSV:$2,34,76,1,,$3,false,true,false,false,false,0,true" \
        --convert-to "csv:Text - txt - csv (StarCalc):$2,34,76,1,,$3,false,true,true" \
        --outdir "$1/saved" "$1"/*.csv >/dev/null
    # Only the German setting takes 1.125 for a whole number.
    grep -qx "$([ "$4" = de-DE ] && echo 1125 || echo 1.125)" "$1/saved/setting.csv" ||
        { echo "LibreOffice did not use the setting $4" >&2 && exit 1; }
    for sheet in "$1"/*.*.csv; do
        file=files/$(basename "${sheet%.*.csv}")
        bytewright import "$1/saved/${sheet##*/}" --base "$file" --prune -o again >summary 2>&1 ||
            { cat summary && exit 1; }
        cmp -s "$file" again || { bytewright diff "$file" again; exit 1; }
        count=$((count + 1))
    done
    # An edit inside multi-line text that LibreOffice has saved keeps the rest of it exact.
    sed 's/둘째/셋째/' "$1/saved/monsters.bmo.monsters.csv" |
        bytewright import - --base files/monsters.bmo -o again >/dev/null
    [ "$(bytewright get again 'monsters[27].name')" = '"첫 줄\r\n셋째 줄, 끝\r\n"' ] ||
        { echo "multi-line text was not kept" >&2 && exit 1; }
    echo "$1: $count sheets came back unchanged"
}

try english 44 1033 en-US
try german 59 1031 de-DE --decimal-comma
try german-with-points 44 1031 de-DE
