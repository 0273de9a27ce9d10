# shellcheck shell=bash
# Usage in a test: source common.sh ROOT BUILD_FOLDER SCRATCH_FOLDER
set -euxo pipefail
root=$1 build=$2 scratch=$3
rm -rf "$scratch"
mkdir -p "$scratch"
cd "$scratch"

# The first code block under a heading of the manual, so that what is tested is what users read.
recipe() {
    awk -v heading="$1" '
        /^```/ && found { if (inside++) exit; next }
        inside { print }
        /^##+ / && substr($0, index($0, " ") + 1) == heading { found = 1 }
    ' "$root/docs/recipes.md" | grep .
}

write_kernels() {
    echo 'kernel void scale(global float *p) { *p *= 3; }' >scale.cl
    echo 'kernel void shift(global int *p) { *p <<= 3; }' >shift.cl
}

has_kernel() { llvm-nm "$1.o" | grep " ${1##*/}.kd$"; }

install_tool() { cmake --install "$build" --prefix "$1"; }

commit_all() {
    git init -qb main
    git add -A
    git -c user.name=test -c user.email=test@example.invalid commit -qm test
}

# Makes a repository of the project's files as they are now, and names it in standard input's text.
with_local_url() {
    mkdir "$scratch/origin"
    (cd "$root" && cp -r "$@" "$scratch/origin")
    (cd "$scratch/origin" && commit_all)
    sed "s|https://example.invalid/amdgpu-fixup.git|file://$scratch/origin|"
}

# Builds the folder `out`, and compares the files of the sample project that were made anew.
expect_rebuilt() {
    local file made=()
    cmake --build out --parallel "$(nproc)"
    for file in {scale,shift}.{bc,fixed.bc,o}; do
        if [[ $(stat -c %y "out/$file") != "${stamps[$file]:-}" ]]; then
            made+=("$file")
        fi
        stamps[$file]=$(stat -c %y "out/$file")
    done
    [[ ${made[*]} == "$*" ]]
}
declare -A stamps

# $1 is the tool that the sample project in the working folder uses.
expect_minimal_rebuilds() {
    expect_rebuilt {scale,shift}.{bc,fixed.bc,o}
    has_kernel out/scale
    expect_rebuilt
    touch shift.cl
    expect_rebuilt shift.{bc,fixed.bc,o}
    touch "$1"
    expect_rebuilt {scale,shift}.{fixed.bc,o}
    sed -i 's/--linked/--linked --verify-each/' CMakeLists.txt
    expect_rebuilt {scale,shift}.{fixed.bc,o}
}
