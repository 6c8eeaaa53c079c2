# The game server's loader, and through it ID_load and ID_save.

table() {
    make-sample monster_ref 3 >"$1"
    bytewright set "$1" --in-place 'monsters[1].type_id=777' 'monsters[1].name=백호' 'monsters[1].hp=50'
}

test_the_loader_finds_shows_and_renames_a_monster() {
    table a.bmo
    run 0 loader a.bmo 777
    expect_equal "$out" $'3 monsters\n백호 has 50 hit points'
    bytewright set a.bmo 'monsters[1].name=늑대 왕' -o wanted.bmo
    run 0 loader a.bmo 777 '늑대 왕'
    cmp a.bmo wanted.bmo
    expect_equal "$(ls -A | xargs)" 'a.bmo wanted.bmo'
}

test_a_pipe_is_loaded_whole() {
    make-sample monster_ref 200 >a.bmo
    run 1 loader <(cat a.bmo) 70000
    expect_equal "$out" '200 monsters'
}

test_what_cannot_be_loaded_is_named() {
    mkdir folder && table a.bmo && head -c 500 a.bmo >cut.bmo
    run 1 loader missing.bmo 1
    expect_in "$err" 'cannot read missing.bmo: No such file'
    run 1 loader folder 1
    expect_in "$err" 'cannot read folder: Is a directory'
    run 1 loader cut.bmo 1
    expect_in "$err" 'monsters[0]' 'the data ends'
}

test_a_failed_save_leaves_the_old_file() {
    table a.bmo && cp a.bmo old.bmo
    run 1 loader a.bmo 777 "$(printf %0300d 0)"
    run 1 loader a.bmo 777 🐺
    run 1 bash -c 'trap "" XFSZ; ulimit -f 1; exec loader a.bmo 777 Wolf'
    expect_in "$err" 'cannot write a.bmo: File too large'
    cmp a.bmo old.bmo
    expect_equal "$(ls -A | xargs)" 'a.bmo old.bmo'
}

test_a_save_follows_a_link_and_keeps_the_mode() {
    mkdir data && table data/a.bmo && chmod 640 data/a.bmo && ln -s data/a.bmo link.bmo
    echo other >data/.bytewright-0
    run 0 loader link.bmo 777 Wolf
    [ -L link.bmo ]
    expect_equal "$(stat -c %a data/a.bmo) $(<data/.bytewright-0)" '640 other'
    expect_in "$(bytewright get data/a.bmo 'monsters[1].name')" Wolf
}

test_a_save_does_not_replace_a_pipe() {
    table a.bmo && mkfifo pipe
    cat a.bmo >pipe &
    run 1 loader pipe 777 Wolf
    expect_in "$err" 'cannot write pipe'
    [ -p pipe ]
}

test_a_save_keeps_an_acl() {
    table a.bmo && chmod 600 a.bmo
    setfacl -m u:12345:rw a.bmo 2>/dev/null || return 0 # the file system has none
    local before=$(getfacl -n a.bmo)
    run 0 loader a.bmo 777 Wolf
    expect_equal "$(getfacl -n a.bmo)" "$before"
}

test_a_save_refuses_a_read_only_file() {
    local unprivileged=
    [ "$(id -u)" != 0 ] || unprivileged='setpriv --bounding-set=-dac_override'
    table a.bmo && chmod 444 a.bmo && cp a.bmo old.bmo
    run 1 $unprivileged loader a.bmo 777 Wolf
    expect_in "$err" 'cannot write a.bmo: Permission denied'
    cmp a.bmo old.bmo
}
