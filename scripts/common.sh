# shellcheck shell=bash
# What the scripts share: choosing an LLVM, installing packages and building.
# LLVM_CONFIG chooses the LLVM, BUILD_DIR the build folder, and CMAKE_FLAGS adds to its options.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

if [[ -z ${LLVM_CONFIG:-} ]]; then
    LLVM_CONFIG=llvm-config-22
    for name in llvm-config llvm-config-{19,20,21,22}; do
        if [[ $("$name" --version 2>/dev/null) =~ ^(19|2[0-2])\. ]]; then
            LLVM_CONFIG=$name
        fi
    done
fi
export LLVM_CONFIG

if command -v "$LLVM_CONFIG" >/dev/null; then
    llvm_major=$("$LLVM_CONFIG" --version | cut -d. -f1)
elif [[ $LLVM_CONFIG =~ ^llvm-config-([0-9]+)$ ]]; then
    llvm_major=${BASH_REMATCH[1]}
else
    echo "$0: LLVM_CONFIG names '$LLVM_CONFIG', which is not a program" >&2
    exit 2
fi

build_folder=${BUILD_DIR:-$root/build/llvm-$llvm_major}

# Installs the Debian packages that are missing. Elsewhere it notes them for `explain_failure`.
wanted=()
need() {
    local package missing=() as_root=()
    wanted+=("$@")
    command -v apt-get >/dev/null || return 0
    for package in "$@"; do
        if [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    {
        "${as_root[@]}" apt-get update -qq &&
            "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
                apt-get install -qqy --no-install-recommends "${missing[@]}"
    } </dev/null >/dev/null || explain_failure
}

# An LLVM that the user built or unpacked brings its own parts.
need_llvm() {
    local prefix
    prefix=$("$LLVM_CONFIG" --prefix 2>/dev/null) || prefix=/usr/lib/llvm-$llvm_major
    if [[ $prefix == /usr/lib/llvm-* ]]; then
        need "$@"
    fi
}

explain_failure() {
    echo "$0: failed. This needs GCC 16, CMake 4.4, and these Debian packages or their like:" >&2
    echo "    ${wanted[*]}" >&2
    exit 2
}

build() {
    local flags log
    # Debian's own may be older than those on PATH, and CMakeLists.txt checks the versions.
    command -v "${CXX:-c++}" >/dev/null || need g++
    command -v cmake >/dev/null || need cmake
    need make pkgconf libglib2.0-dev libjansson-dev libjemalloc-dev libzstd-dev zlib1g-dev
    need_llvm "llvm-$llvm_major-dev"
    read -ra flags <<<"${CMAKE_FLAGS:-}"
    [[ -x $build_folder/amdgpu-fixup ]] || echo "Building in $build_folder" >&2
    if ! log=$({
        if [[ ! -x $build_folder/amdgpu-fixup ]] || ((${#flags[@]})); then
            cmake -S "$root" -B "$build_folder" "${flags[@]}" || exit
        fi
        cmake --build "$build_folder" --parallel "$(nproc)"
    } 2>&1 </dev/null); then
        echo "$log" >&2
        explain_failure
    fi
}
