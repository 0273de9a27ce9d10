"""Damaged text and bitcode end in valid output, or in one message that names the file."""

import argparse
import collections
import pathlib
import random
import re
import subprocess
import sys
import tempfile

from harness import TOOL, run
from modules_generator import generate

OLD_CONTENT = b"the destination's old content"
ACTIONS = [["-o", "out"], ["-o", "out"], ["-o", "out", "-S"], ["-o", "out", "--emit=bc"]]
ACTIONS += [["--check"], ["--diff"]]
SECONDS_TO_HANG = 120


def damage_bytes(chance, data):
    data = bytearray(data)
    at = chance.randrange(len(data))
    kind = chance.randrange(8)
    if kind == 0:
        del data[at:]
    elif kind == 1:
        del data[at : at + chance.choice([1, 4, 64])]
    elif kind == 2:
        data[at : at + 4] = chance.choice([bytes(4), b"\xff" * 4, chance.randbytes(4)])
    else:
        for _ in range(chance.choice([1, 1, 1, 3])):
            data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    return bytes(data)


def damage_meaning(chance, text):
    """Mixes up names and lines, which the parser often accepts and the verifier does not."""
    for _ in range(chance.choice([1, 1, 2, 4])):
        lines = text.splitlines(True)
        at = chance.randrange(len(lines))
        kind = chance.randrange(4)
        if kind == 0:
            lines.insert(max(0, at - chance.randint(1, 9)), lines.pop(at))
        elif kind == 1:
            # An instruction that takes its own result.
            lines = [
                re.sub(rb"^( +(%\S+) = .*)\2\.raw[.\w]*", rb"\1\2", line)
                if chance.random() < 0.3
                else line
                for line in lines
            ]
        else:
            pattern = chance.choice([rb"@(?:f|alias)\d", rb"!\d+", rb"label %\w+", rb"i32 %?\w+"])
            if words := list(re.finditer(pattern, text)):
                old = chance.choice(words)
                lines = [text[: old.start()], chance.choice(words)[0], text[old.end() :]]
        text = b"".join(lines)
    return text


def corrupt(chance, text, samples):
    if samples and chance.random() < 0.5:
        return damage_bytes(chance, chance.choice(samples).read_bytes())
    kind = chance.randrange(10)
    if kind < 5:
        valid = run(TOOL, "--alloca-addrspace", "--emit=bc", input=text).stdout
        # The reader ignores what follows a module, if it is short; a wrapper says where it ends.
        damaged = damage_bytes(chance, valid)
        if kind == 0:
            header = [0x0B17C0DE, 0, 20, len(damaged), 0]
            wrapper = b"".join(word.to_bytes(4, "little") for word in header)
            damaged = (wrapper + damaged).ljust(1 << 18, b"\0")
        return damaged
    if kind < 7:
        return damage_bytes(chance, text)
    return damage_meaning(chance, text) + (b";" * (1 << 20) if kind > 7 else b"")


def judge(folder, flags):
    """Returns what came of the file `in`, or exits."""
    out = folder / "out"
    out.write_bytes(OLD_CONTENT)
    try:
        result = subprocess.run(
            [TOOL, "in", *flags], cwd=folder, capture_output=True, timeout=SECONDS_TO_HANG
        )
    except subprocess.TimeoutExpired:
        sys.exit("hangs")
    stderr = result.stderr.decode(errors="replace")
    lines = [line for line in stderr.splitlines() if not re.match(r" *\d* \| ", line)]
    errors = [
        line for line in lines if ": error: " in line and not re.search(r"\[[a-z-]+\]$", line)
    ]
    for wrong, fault in (
        (result.returncode not in (0, 1, 2), f"exit status {result.returncode}"),
        (any(not line.startswith("in:") for line in lines), "a message does not name the file"),
        (len(errors) != (result.returncode == 2), f"{len(errors)} errors"),
        ("a bug in" in stderr, "a fault of ours"),
        (result.returncode and out.read_bytes() != OLD_CONTENT, "the destination is lost"),
        (len(list(folder.iterdir())) != 2, "a file is left behind"),
    ):
        if wrong:
            sys.exit(f"{fault}\n{stderr[:2000]}")
    if result.returncode == 0 and "out" in flags:
        verdict = run("opt", "-disable-output", out, statuses=None)
        # A damaged triple is valid IR, but opt wants one that it knows.
        if verdict.returncode and b"unrecognized architecture" not in verdict.stderr:
            sys.exit(f"the output is invalid\n{verdict.stderr.decode(errors='replace')}")
    return "refused" if errors else "accepted"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--keep", type=pathlib.Path, help="a folder for the files that fail")
    parser.add_argument("samples", type=pathlib.Path, nargs="*", help="more files to damage")
    options = parser.parse_args()
    results = collections.Counter()
    for seed in range(options.seed, options.seed + options.count):
        chance = random.Random(seed)
        damaged = corrupt(chance, generate(chance), options.samples)
        flags = ["--all", *chance.choice([[], ["--linked"]]), *chance.choice(ACTIONS)]
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            (folder / "in").write_bytes(damaged)
            try:
                results[judge(folder, flags)] += 1
            except SystemExit as failure:
                results["failed"] += 1
                print(f"seed {seed}, {' '.join(flags)}: {failure}", flush=True)
                if options.keep:
                    (options.keep / str(seed)).write_bytes(damaged)
    print(dict(results))
    sys.exit(bool(results["failed"]) or not results["refused"])


if __name__ == "__main__":
    main()
