# Each build system on a plain checkout and on the tarball, for `make test-routes`.
. "$HERE/projects.sh"

CROSS=powerpc-linux-gnu

# Also extends a shipped schema, and uses zlib.
add_packed_schema() {
    echo '{meta: {id: packed, imports: [/oni_flag]}, seq: [{id: a, size-eos: true, process: zlib, type: oni_flag}]}' >packed.ksy
    sed -i 's/score\.ksy/& packed.ksy/' "$1"
}

test_cmake_fetches_the_tarball() {
    publish && write_game fetched/CMakeLists.txt && add_packed_schema CMakeLists.txt
    sed -i "s|GIT_REPOSITORY.*main|URL $tarball|" CMakeLists.txt
    run 0 cmake -B out
    expect_builds out/game cmake --build out -j2
}

test_cmake_adds_a_clone_and_follows_its_changes() {
    publish && mkdir 'a b=c' && cd 'a b=c' && write_game CMakeLists.txt && git clone -q "$url" bytewright
    unset CPATH && write_export
    sed -i 's/find_package.*/add_subdirectory(bytewright)/' CMakeLists.txt
    cat >>CMakeLists.txt <<END
add_library(plugin SHARED export.c)
bytewright_generate(TARGET plugin SCHEMAS score.ksy)
target_link_libraries(plugin PRIVATE bytewright::text -Wl,--no-undefined)
END
    run 0 cmake -B out -G Ninja
    expect_builds out/game cmake --build out
    expect_upgrade bytewright cmake --build out
}

# expect_upgrade CHECKOUT COMMAND...: a generator with a new file is built, and runs.
expect_upgrade() {
    printf '%s\n' '#include <stdio.h>' \
        "__attribute__((constructor)) static void mark(void) { fopen(\"$PWD/ran\", \"w\"); }" >"$1/generator/mark.c"
    edit '$a/* A new file comes with a change to an old one. */' "$1/generator/main.c"
    run 0 "${@:2}"
    [ -e ran ] || fail 'the old generator is still in use'
}

test_cmake_cross_builds() {
    publish && write_game fetched/CMakeLists.txt && use_url CMakeLists.txt
    run 0 env CC=$CROSS-gcc LDFLAGS=-static cmake -B out -G Ninja -DCMAKE_SYSTEM_NAME=Linux
    run 0 cmake --build out
    expect_game qemu-ppc out/game
}

test_make_builds_a_submodule_and_follows_its_changes() {
    publish && mkdir 'a b=c' && cd 'a b=c' && write_game submodule/Makefile && add_packed_schema Makefile
    git init -q && git submodule -q add "$url" bytewright
    expect_builds ./game make -j2
    expect_equal "$(git -C bytewright status --porcelain --ignored)" ''
    expect_upgrade bytewright make -j2
}

test_make_cross_builds_the_tarball() {
    publish && write_game submodule/Makefile && unpack bytewright
    run 0 make -j2 CC=$CROSS-gcc LDFLAGS=-static
    expect_game qemu-ppc game
}

test_meson_wraps_git_and_follows_its_changes() {
    publish && write_game meson.build subprojects/bytewright.wrap && use_url bytewright.wrap
    mkdir subprojects && mv bytewright.wrap subprojects
    unset CPATH
    echo "executable('export', 'export.c', score, dependencies: dependency('bytewright-text'))" >>meson.build
    write_export
    run 0 meson setup out
    expect_builds out/game ninja -C out
    expect_in "$(out/export)" '"points": 9000'
    expect_upgrade subprojects/bytewright ninja -C out
}

test_meson_cross_builds_the_tarball() {
    publish && write_game meson.build && unpack subprojects/bytewright
    cat >cross.ini <<END
[binaries]
c = '$CROSS-gcc'
ar = '$CROSS-ar'
[built-in options]
c_link_args = ['-static']
[host_machine]
system = 'linux'
cpu_family = 'ppc'
cpu = 'ppc'
endian = 'big'
END
    run 0 meson setup out --cross-file cross.ini
    run 0 ninja -C out
    expect_game qemu-ppc out/game
}
