# Writing respects a file's access rights, and other programs that write it.
. "$HERE/fixtures.sh"

acl_of() { getfacl -cpE "$1" | xargs; }

# Only root can make a file of another user or group, and not every file system has ACLs.
is_root() { [ "$(id -u)" = 0 ]; }
has_acls() { touch probe && setfacl -m u:4242:r probe 2>probe.errors || ! grep -q 'not supported' probe.errors; }

test_a_read_only_file_is_refused_by_every_command() {
    table 898 4001 4002 >a
    bytewright export a -o a.json && bytewright export a -o a.csv
    table 898 4001 >target && cp target old && chmod 444 target && ln -s target link
    for call in 'set target header.version1=2 --in-place' 'set a header.version1=2 -o '{target,link} \
        {'import a.json','import a.csv --base a','merge a a a','export a --to json'}' -o target' \
        'convert a --to-format monster_ref_v1_5 -o target'; do
        run 1 unprivileged bytewright $call
        expect_in "$err" 'cannot write' 'Permission denied'
        cmp target old
    done
    run 0 unprivileged bytewright set target header.version1=2 -o copy
}

test_an_acl_is_kept() {
    has_acls || return 0
    table 898 4001 >a && chmod 600 a && setfacl -m u:4242:rw a
    run 0 unprivileged bytewright set a header.version1=2 --in-place
    expect_equal "$(acl_of a)" 'user::rw- user:4242:rw- group::--- mask::rw- other::---'
}

test_a_folders_acl_applies_to_new_files_only() {
    has_acls || return 0
    table 898 4001 >a && chmod 640 a && setfacl -d -m u:4242:rw,g::-,o::- .
    run 0 bytewright set a header.version1=2 --in-place
    expect_equal "$(acl_of a)" 'user::rw- group::r-- other::---'
    run 0 bytewright set a header.version1=3 -o new
    expect_equal "$(acl_of new)" 'user::rw- user:4242:rw- group::--- mask::rw- other::---'
}

test_owner_and_group_are_kept_or_access_narrows() {
    is_root || return 0
    table 898 4001 >a && chown 4242:4343 a && chmod 640 a
    run 0 bytewright set a header.version1=2 --in-place
    expect_equal "$(stat -c '%u:%g %a' a)" '4242:4343 640'

    chown 0 a && chmod 2664 a
    run 0 unprivileged bytewright set a header.version1=3 --in-place
    expect_equal "$(stat -c '%u:%g %a' a)" '0:0 644'
    expect_in "$err" 'less access'

    chown 4242 a && chmod 4760 a
    run 0 unprivileged bytewright set a header.version1=4 --in-place
    expect_equal "$(stat -c '%u:%g %a' a)" '0:0 660'
}

test_parallel_runs_lose_no_edit() {
    table 898 4001 4002 >a && ln -s a link
    printf 'type_id,hp\n4002,5\n' >sheet.csv
    for _ in 1 2 3 4 5 6 7 8 9 10; do
        bytewright set a 'monsters[0].level+=1' --in-place &
        bytewright set link 'monsters[0].level+=1' -o a &
        bytewright import sheet.csv --base a -o link &
    done >/dev/null
    wait
    expect_equal "$(bytewright get a 'monsters[0].level' 'monsters[1].hp' | xargs)" '27 5'
}

test_a_change_by_another_program_is_not_overwritten() {
    table 898 4001 >a && mkfifo sheet.csv
    # The sheet is opened once the base has been read.
    { table 898 4001 4002 >a && printf 'type_id,hp\n4001,5\n' >&3; } 3>sheet.csv &
    run 1 bytewright import sheet.csv --base a -o a
    expect_in "$err" 'another program changed it'
    table 898 4001 4002 | cmp - a
    printf 'type_id,hp\n4001,5\n' >sheet.csv &
    run 0 bytewright import sheet.csv --base a -o a
}

test_a_lock_that_the_caller_holds_is_no_obstacle() {
    table 898 4001 >a
    run 0 timeout 20 flock a bytewright set a header.version1=2 --in-place
}
