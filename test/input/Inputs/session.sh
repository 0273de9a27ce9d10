# shellcheck shell=bash
# A transcript that starts with kernel.ll and kernel.bc, which get one fix, and fixed.ll, the result.
samples=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=test/cli/Inputs/transcript.sh
source "$samples/../../cli/Inputs/transcript.sh"
rm ./*.ll
cp "$samples/kernel.ll" .
chmod 644 kernel.ll
opt kernel.ll -o kernel.bc
sed 's/i32 undef/i32 poison/' kernel.ll >fixed.ll

repeat() { python3 -c 'import sys; print(sys.argv[1] * int(sys.argv[2]), end="")' "$@"; }

# Prints a file with a comment so long that the rules start before the verifier has finished.
enlarged() { cat "$1" && repeat ';' $((1 << 20)) && echo; }
