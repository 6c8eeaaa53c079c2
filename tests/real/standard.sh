# Edits what common programs write, with no --schema. Each format's own tools judge the result.

. "$HERE/samples.sh"
PATH=$PATH:/usr/games
LONGER='a considerably longer text'

hex() { printf 0x && printf %s "$1" | od -An -v -tx1 | tr -d ' \n'; }
hex_file() { printf 0x && hex_of "$1"; }

# edit FILE EDIT...: the result is `new`, and has nothing for `check` to report.
edit() {
    run 0 bytewright set "$@" -o new
    run 0 bytewright check new
    expect_equal "$out$err" "new: ok ($format)"
}

# for_each FORMAT FILE...: each is detected, comes back from an export, and goes to `try_FORMAT`.
for_each() {
    format=$1
    local file
    for file in "${@:2}"; do
        echo "$file"
        run 0 bytewright check "$file"
        expect_equal "$out$err" "$file: ok ($format)"
        bytewright export "$file" --to json -o export.json
        run 0 bytewright import export.json -o imported
        cmp "$file" imported
        "try_$format" "$file"
    done
}

# Prints each name and the last line of its data.
unzipped() {
    unzip -tq new >/dev/null || fail "unzip refuses it"
    python -c 'import zipfile
archive = zipfile.ZipFile("new")
for name in archive.namelist():
    if name.endswith(".txt"): print(name, archive.read(name).decode().splitlines()[-1])' | xargs
}

try_zip() {
    edit "$1" "entries[name=a.txt].file.body.data=$(hex "$LONGER")" 'entries[name=a.txt].name=längér.txt'
    expect_equal "$(unzipped)" "längér.txt $LONGER b.txt 300"
    # Java goes by the local headers, and cannot read these two even unedited.
    [[ $1 == python_* ]] || expect_in "$(jar -J-XX:TieredStopAtLevel=1 t <new)" b.txt
    edit "$1" "comment=$LONGER" \
        'entries+={"name": "c.txt", "file": {"body": {"data": "'"$(hex added)"'"}}}'
    expect_equal "$(unzipped)" 'a.txt hello b.txt 300 c.txt added'
    expect_in "$(unzip -z new)" "$LONGER"
    edit "$1" --remove 'entries[name=a.txt]'
    expect_equal "$(unzipped)" 'b.txt 300'
    expect_not_in "$(strings new)" a.txt
}

test_zip() {
    make_zip
    for_each zip *.zip
}

test_zip_keeps_what_it_cannot_unpack() {
    make_texts
    format=zip
    zip -q -P secret locked.zip a.txt b.txt && zip -q -Z bzip2 bzip2.zip a.txt b.txt
    local file
    for file in locked.zip bzip2.zip; do
        edit $file 'entries[1].name=renamed.txt' --remove 'entries[0]'
        unzip -p -P secret new renamed.txt | cmp - b.txt
        run 1 bytewright set $file 'entries[1].file.body=0x00' -o broken
    done
}

try_gzip() {
    edit "$1" "members[-1].data=$(hex "$LONGER")" 'members[0].flags+=name' 'members[0].name=longer.txt' \
        'members[0].flags+=header_crc'
    expect_in "$(gzip -dc <new)" "$LONGER"
    expect_in "$(gzip -lN <new)" longer.txt
    edit "$1" 'members+={"data": "'"$(hex added)"'"}'
    expect_equal "$(gzip -dc <new)" "$(gzip -dc <"$1" && echo added)"
    mv new two && edit two --remove 'members[0]' && gzip -t <new
    [ "$1" = joined.gz ] || expect_equal "$(gzip -dc <new)" added
}

test_gzip() {
    make_gzip
    for_each gzip *.gz
}

listed() {
    tar -tf new 2>&1 | diff - <(python -m tarfile -l new | tr -d ' ') && tar -tf new | xargs
}

try_tar() {
    local names
    names=$(tar -tf "$1" | xargs)
    seq 1000 >long
    edit "$1" "entries[name=a.txt].data=$(hex_file long)" 'entries[name=a.txt].name=longer.txt'
    tar -xOf new longer.txt b.txt | cmp - <(cat long b.txt)
    expect_equal "$(listed)" "longer.txt ${names#a.txt }"
    edit "$1" 'entries+={"name": "c.txt", "data": "'"$(hex added)"'"}'
    expect_equal "$(listed) $(tar -xOf new c.txt)" "$names c.txt added"
    local long='entries[1].extensions[0].pax.records[key=path].value'
    [ "$1" != gnu.tar ] || long='entries[1].extensions[0].long.name'
    if [ "$1" != ustar.tar ]; then
        edit "$1" "$long=$(printf %01000d 0)"
        expect_equal "$(listed)" "${names/$LONG_NAME/$(printf %01000d 0)}"
    fi
    # Its long name has to go with it.
    edit "$1" --remove 'entries[1]'
    expect_equal "$(listed)" "$(tar -tf "$1" | sed 2d | xargs)"
}

test_tar() {
    make_tar
    for_each tar *.tar
}

# Fails on any warning.
pixels() { convert -regard-warnings "$format:$1" -depth 8 rgba:- | md5sum; }

try_png() {
    edit "$1" "chunks[body.keyword=comment].body.text=$LONGER" \
        'chunks+={"type": "text", "body": {"keyword": "Author", "text": "Zoë"}}' --remove 'chunks[type=gama]'
    run 0 pngcheck -vt new
    expect_in "$out" "$LONGER" Author
    expect_not_in "$out" gAMA
    expect_equal "$(identify -format '%[Author]' png:new | iconv -f latin1)" Zoë
    expect_equal "$(pixels new)" "$(pixels "$1")"
}

test_png() {
    make_png
    for_each png *.png
}

# expect_rows FILE HEIGHT TOP COUNT FROM: the rows of `new` from TOP are those of FILE from FROM.
expect_rows() {
    expect_equal "$(identify -regard-warnings -format %h bmp:new)" "$2"
    expect_equal "$(od -An -tu4 -j2 -N4 new | xargs)" "$(stat -c %s new)"
    expect_equal "$(pixels "new[32x$4+0+$3]")" "$(pixels "$1[32x$4+0+$5]")"
}

try_bmp() {
    edit "$1" --copy 'rows[0]'
    expect_rows "$1" 25 1 24 0
    expect_rows "$1" 25 0 1 23
    [ "$1" != profile.bmp ] || convert bmp:new icc:- | cmp - /usr/share/color/icc/sRGB.icc
    edit "$1" --remove 'rows[-1]'
    expect_rows "$1" 23 0 23 1
    run 1 bytewright set "$1" width=64 -o broken
}

test_bmp() {
    make_bmp
    for_each bmp *.bmp
    convert rose: -resize '32x24!' -colors 100 -compress rle bmp3:packed.dib
    edit packed.dib --remove 'palette[-1]'
    expect_rows packed.dib 24 0 24 0
    mv new fewer && edit fewer 'palette+={"red": 1, "green": 2, "blue": 3}'
    expect_rows packed.dib 24 0 24 0
    expect_in "$(identify -verbose bmp:new)" '255: (1,2,3'
}

icons() { icotool -l new 2>&1 | sed -E 's/^--icon.* --width=([0-9]+) .*/\1/' | xargs; }

try_ico() {
    edit "$1" "images[0].data=$(hex_file 48.png)"
    expect_equal "$(icons) $(pixels 'new[1]')" "48 16 $(pixels "$1[1]")"
    edit "$1" 'images+={"data": "'"$(hex_file 48.png)"'"}'
    expect_equal "$(icons) $(pixels 'new[2]')" "32 16 48 $(format=png pixels 48.png)"
    edit "$1" --remove 'images[0]'
    expect_equal "$(icons) $(pixels new)" "16 $(pixels "$1[1]")"
}

test_ico() {
    make_ico
    for_each ico *.ico
}

tag() { ffprobe -v warning -show_entries "format_tags=$1" -of csv=p=0 new 2>&1 | grep -v Guessed; }

try_wav() {
    head -c 24012 /dev/zero >silence
    edit "$1" "chunks[id=data].body=$(hex_file silence)" 'chunks[0].body.sample_rate=4000'
    expect_equal "$(sox -V2 -t wav new -t raw - 2>&1 | wc -c) $(soxi -r new)" '24012 4000'
    expect_equal "$(od -An -tu4 -j4 -N4 new | xargs)" $(($(stat -c %s new) - 8))
    [ "$1" != float.wav ] || expect_equal "$(od -An -tu4 -j46 -N4 new | xargs)" 6003
    mv new whole
    edit whole 'chunks+={"id": "LIST", "body": {"tags": [{"id": "IART", "text": "Anne"}]}}'
    expect_equal "$(tag artist)" Anne
    mv new tagged
    edit tagged "chunks[-1].body.tags[0].text=$LONGER"
    expect_equal "$(tag artist)" "$LONGER"
    edit tagged --remove 'chunks[-1]'
    cmp new whole
}

test_wav() {
    make_wav
    for_each wav *.wav
}

# As the C library finds them.
translated() {
    msgunfmt new >/dev/null || fail "msgunfmt refuses it"
    mkdir -p de/LC_MESSAGES && cp new de/LC_MESSAGES/pets.mo
    local -x LC_ALL=C.UTF-8 LANGUAGE=de TEXTDOMAINDIR=. TEXTDOMAIN=pets
    echo $(gettext cat) $(gettext cow) $(gettext dog) $(ngettext mouse mice 2) ${1:+$(gettext "$1")}
}

try_gettext_mo() {
    edit "$1" 'messages[original.text=cat].translation.text=Stubentiger'
    expect_equal "$(translated)" 'Stubentiger cow Hund Mäuse'
    expect_equal "$(bytewright get new num_buckets)" "$(bytewright get "$1" num_buckets)"
    local cow='messages+={"original": {"text": "cow"}, "translation": {"text": "Kuh"}}'
    run 1 bytewright set "$1" "$cow" -o unsorted
    if [ "$1" = macros.gmo ]; then
        expect_equal "$(translated '%lu bees')" 'Stubentiger cow Hund Mäuse %lu Bienen'
        run 1 bytewright set "$1" "$cow" --move 'messages[-1]=2' -o unhashed
        return
    fi
    edit "$1" "$cow" --move 'messages[-1]=2'
    expect_equal "$(translated)" 'Katze Kuh Hund Mäuse'
    edit "$1" 'messages[original.text=cat].original.text=cow'
    expect_equal "$(translated)" 'cat Katze Hund Mäuse'
    edit "$1" --remove 'messages[original.text=cat]'
    expect_equal "$(translated)" 'cat cow Hund Mäuse'
}

test_gettext_mo() {
    make_gettext_mo
    for_each gettext_mo *.mo macros.gmo
}

lumps() { deutex -doom iwad -wadir "$1" | sed -En 's/^([^ ]+) +([0-9]+)\t.*/\1 \2/p'; }

try_doom_wad() {
    mkdir -p iwad && ln -sf "$1" iwad/doom.wad
    edit "$1" "lumps[1].data=$(bytewright get "$1" 'lumps[1].data' | tr -d '"')010002005a00d1070700" \
        'lumps+={"name": "NOTE", "data": "0x6869"}' --remove 'lumps[name=DEMO1]'
    mv new new.wad
    { lumps "$1" | awk 'NR == 2 { $2 += 10 } $1 != "DEMO1"' && echo NOTE 2; } | diff - <(lumps new.wad)
    # DeuTex decodes every picture, all of which have moved.
    mkdir before after
    deutex -doom iwad -dir before -sprites -xtract "$1" >/dev/null 2>&1
    deutex -doom iwad -dir after -sprites -xtract new.wad >/dev/null 2>&1
    diff -r before/sprites after/sprites
    [ "$(ls after/sprites | wc -l)" -gt 100 ]
}

test_doom_wad() { for_each doom_wad /usr/share/games/doom/freedoom1.wad; }

try_midi() {
    local events='tracks[0].events'
    edit "$1" "$events[0].body.text=$(printf %0200d 0)"
    midicsv new | diff - <(midicsv "$1" | sed "s/hello/$(printf %0200d 0)/")
    # The notes that follow have no status of their own in running.mid.
    edit "$1" --remove "$events[1]"
    midicsv new | diff - <(midicsv "$1" | grep -v ' 60, 90')
    edit "$1" "$events"'+={"status": 149, "body": {"key": 72}}' --move "$events[-1]=2"
    midicsv new | diff - <(midicsv "$1" | sed '/ 60, 90/a 1, 0, Note_on_c, 5, 72, 64')
    edit "$1" --copy 'tracks[0]'
    expect_equal "$(midicsv new | grep -c Note_on) $(midicsv new | head -1)" '6 0, 0, Header, 1, 2, 96'
}

test_midi() {
    make_midi
    for_each midi *.mid
}

try_pcap() {
    edit "$1" "packets[0].data=$(hex "$LONGER")" packets[0].{seconds=7,fraction=5} --remove 'packets[1]' \
        'packets+={"seconds": 9, "data": "0x6869"}'
    local time=7.000005000
    [[ $1 != *nano* ]] || time=7.000000005
    expect_equal "$(tshark -n -r new -T fields -e frame.time_epoch -e frame.len -e data 2>/dev/null | xargs)" \
        "$time ${#LONGER} $(hex "$LONGER" | cut -c3-) 9.000000000 2 6869"
}

test_pcap() {
    make_pcap
    for_each pcap *.pcap
}

# What `infer` finds once the formulas are gone. Nothing that it prints may be missing from
# relations.txt, which has only true ones.
test_infer_rediscovers_the_formulas() {
    local pair id
    for pair in zip:zip gzip:gz tar:tar png:png bmp:bmp ico:ico wav:wav gettext_mo:mo midi:mid pcap:pcap; do
        id=${pair%:*}
        mkdir "$id" && cd "$id" && "make_$id"
        sed -E 's/-bw-(write|kept-with|tie|radix)/-was-\1/g' "$ROOT/schemas/standard/$id.ksy" >bare.ksy
        bytewright infer ./*."${pair#*:}" --schema bare.ksy >overlay.ksy
        bytewright-gen --check overlay.ksy
        sed -En "s/^  # ([a-z_0-9.]+ is .*)/$id: \1/p" overlay.ksy >>../found
        cd ..
    done
    diff "$HERE/relations.txt" found
}
