"""The rows of scripts/bench, printed as a Markdown table."""

import dataclasses
import os
import re
import sys

from inputs import ensure
from measure import median_seconds, peak_mebibytes

CORES = len(os.sched_getaffinity(0))
ROUNDS = int(os.environ.get("ROUNDS", 5))
TOOL = "amdgpu-fixup --linked"
# Memory is sampled, which a shorter run does not leave time for.
SHORTEST_SAMPLED = 0.1


@dataclasses.dataclass
class Row:
    """In the commands, {} stands for the input."""

    name: str
    input: str
    ours: str
    peer: str
    prepare: str = "rm -f out.ll out.bc"


def text_row(name: str, input: str) -> Row:
    return Row(name, input, TOOL + " {} -o out.ll", "opt -S {} -o out.ll")


def bitcode_row(name: str, input: str) -> Row:
    return Row(name, input, TOOL + " {} -o out.bc", "opt {} -o out.bc")


def check_row(name: str, input: str, format: str) -> Row:
    return Row(name, input, f"{TOOL} --check --format={format} {{}}", "opt -S {}")


ROWS = [
    text_row("A small text file from ockl", "small.ll"),
    text_row("A small text file from libclc-19", "small-libclc.ll"),
    bitcode_row("libclc-19, bitcode", "large.bc"),
    text_row("libclc-19, text", "large.ll"),
    Row(
        "1,000 small files",
        "many",
        "echo {}/*.ll | xargs " + TOOL + " --output-dir=out",
        f"ls {{}} | xargs -P{CORES} -I% opt -S {{}}/% -o out/%",
        "rm -rf out && mkdir out",
    ),
    bitcode_row("libclc of this LLVM, bitcode", "other.bc"),
    bitcode_row("ockl, bitcode", "ockl.bc"),
    text_row("ockl, text", "ockl.ll"),
    bitcode_row("ockl with debug information, bitcode", "debug.bc"),
    text_row("ockl with debug information, text", "debug.ll"),
    Row("libclc-19, text through a pipe", "large.ll", "cat {} | " + TOOL, "cat {} | opt -S"),
    Row("libclc-19, bitcode through a pipe", "large.bc", "cat {} | " + TOOL, "cat {} | opt"),
    Row(
        "libclc-19, text, -i",
        "large.ll",
        TOOL + " -i out.ll",
        "opt -S out.ll -o out.ll",
        "cp large.ll out.ll",
    ),
    text_row("libclc-19, bitcode to text", "large.bc"),
    bitcode_row("libclc-19, text to bitcode", "large.ll"),
    Row("libclc-19, text, --diff", "large.ll", TOOL + " --diff {}", "opt -S {}"),
    Row("libclc-19, bitcode, --diff", "large.bc", TOOL + " --diff {}", "opt -S {}"),
    check_row("libclc-19, text, --check", "large.ll", "text"),
    text_row("30,000 fixes", "findings.ll"),
    text_row("300,000 fixes", "findings-10x.ll"),
    *(
        check_row(f"30,000 findings, --check as {format}", "findings.ll", format)
        for format in ("text", "json", "sarif", "github")
    ),
    text_row("3,000 clones in libclc", "library-clones.ll"),
    text_row("5,000 tiny functions, all cloned", "clones.ll"),
    text_row("50,000 tiny functions, all cloned", "clones-10x.ll"),
    Row(
        "5,000 callees, beside amdgpu-attributor",
        "tree.ll",
        "amdgpu-fixup --propagate-attributes {} -o out.ll",
        "opt -S -passes=amdgpu-attributor {} -o out.ll",
    ),
]


def measure(row: Row, llvm_major: str) -> str:
    path = ensure(row.input, llvm_major)
    commands = [command.replace("{}", str(path)) for command in (row.ours, row.peer)]
    ours, peer = median_seconds(commands, row.prepare, ROUNDS)
    memory = "| |"
    if ours >= SHORTEST_SAMPLED:
        memory = "".join(f"| {peak_mebibytes(each, row.prepare):.0f} " for each in commands)
    size = sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))
    times = f"{ours * 1000:.1f} | {peer * 1000:.1f} | {peer / ours:.1f}x"
    return f"| {row.name} | {size / 1000:,.0f} | {times} {memory.rstrip()} |"


def main(llvm_major: str, pattern: str) -> None:
    print(f"LLVM {llvm_major}, {CORES} cores\n")
    print("| Work | Input, KB | Ours, ms | opt, ms | Ratio | Ours, MiB | opt, MiB |")
    print("| --- |" + " ---: |" * 6)
    for row in ROWS:
        if re.search(pattern, row.name):
            print(measure(row, llvm_major), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
