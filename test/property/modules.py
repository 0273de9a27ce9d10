"""Random modules go through all rules. Each result is valid and final, as text and as bitcode."""

import argparse
import collections
import pathlib
import random
import re
import sys

from harness import TOOL, expect_same, rewrite, run
from modules_generator import generate

SETTINGS = [
    ["--linked"],
    ["--mcpu=gfx900", "--mcpu=gfx90a", "--mcpu=gfx1100"],
    ["--mattr=+wavefrontsize64"],
    ["--denormal-fp-math=preserve-sign", "--denormal-fp-math-f32=ieee"],
]


def check(ir, flags):
    """Returns the rules that found something."""
    rewrite(ir, *flags)
    bitcode = run(TOOL, "--emit=bc", *flags, input=ir).stdout
    run("opt", "-disable-output", input=bitcode)
    again = run(TOOL, *flags, input=bitcode).stdout
    expect_same(bitcode, again, "a second run changes the bitcode")
    report = run(TOOL, "--check", *flags, input=ir, statuses=(0, 1)).stdout
    return set(re.findall(r"(?m)^<stdin>.* \[([a-z-]+)\]$", report.decode()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--keep", type=pathlib.Path, help="a folder for the modules that fail")
    options = parser.parse_args()
    fired = collections.Counter()
    failures = 0
    for seed in range(options.seed, options.seed + options.count):
        generator = random.Random(seed)
        ir = generate(generator)
        flags = ["--all", *(generator.choice(s) for s in SETTINGS if generator.random() < 0.4)]
        try:
            fired.update(check(ir, flags))
        except SystemExit as failure:
            failures += 1
            print(f"seed {seed}, {' '.join(flags)}: {failure}", flush=True)
            if options.keep:
                (options.keep / f"{seed}.ll").write_bytes(ir)
    print(f"{options.count} modules, {failures} failed; modules with findings: {dict(fired)}")
    sys.exit(bool(failures) or not fired)


if __name__ == "__main__":
    main()
