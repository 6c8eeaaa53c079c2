# Projects that build bytewright from git. routes.sh has the slower combinations.
PLAIN_ONLY=1
. "$HERE/projects.sh"

test_cmake_fetches_from_git() {
    publish && write_game fetched/CMakeLists.txt && use_url CMakeLists.txt
    run 0 cmake -B out -G Ninja
    expect_builds out/game cmake --build out

    # CMake has its own way to put the runtime's text into the generator.
    out/_deps/bytewright-build/host/bytewright-gen --emit runtime -o theirs
    "$BUILD/bytewright-gen" --emit runtime -o ours
    diff -r ours theirs
}

test_make_takes_the_runtime_from_a_submodule() {
    publish && write_game submodule/Makefile
    git init -q && git submodule -q add "$url" bytewright
    expect_builds ./game make -j2 BYTEWRIGHT_GEN="$BUILD/bytewright-gen"
    expect_equal "$(git -C bytewright status --porcelain --ignored)" ''
}

test_meson_finds_an_installed_copy() {
    install_here && write_game meson.build
    run 0 meson setup out
    expect_builds out/game ninja -C out
}

test_cmake_and_meson_pass_on_a_prefix() {
    install_here && write_game CMakeLists.txt meson.build
    sed -i 's/\bscore/my_score/g' game.c
    sed -i 's/SCHEMAS score.ksy/& PREFIX my_/' CMakeLists.txt
    sed -i -e "/output:/s/'score/'my_score/g" -e "s/'-o',/'--prefix', 'my_', &/" meson.build
    run 0 cmake -B by-cmake && run 0 cmake --build by-cmake
    expect_game by-cmake/game
    run 0 meson setup by-meson && run 0 ninja -C by-meson
    expect_game by-meson/game
}
