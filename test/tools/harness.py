"""What the test tools and the property tests share."""

import difflib
import os
import pathlib
import subprocess
import sys

TOOL = "amdgpu-fixup"


def run(*command, input=b"", statuses=(0,), cwd=None):
    """Runs a command, and fails the test on any other exit status than those given."""
    result = subprocess.run(command, input=input, capture_output=True, cwd=cwd, check=False)
    if statuses and result.returncode not in statuses:
        stderr = result.stderr.decode(errors="replace")
        sys.exit(f"{' '.join(map(str, command))}: exit status {result.returncode}\n{stderr}")
    return result


def expect_same(expected, actual, what):
    if expected != actual:
        lines = [text.decode(errors="replace").splitlines(True) for text in (expected, actual)]
        sys.exit(f"{what}\n{''.join(difflib.unified_diff(*lines, 'expected', 'actual'))}")


def expect_golden(path, actual, if_absent=b""):
    """Compares with a golden file. A file that would hold `if_absent` does not exist."""
    path = pathlib.Path(path)
    if not os.environ.get("UPDATE_GOLDEN"):
        expected = path.read_bytes() if path.exists() else if_absent
        expect_same(expected, actual, f"{path} differs; scripts/test --update rewrites it")
    elif actual == if_absent:
        path.unlink(missing_ok=True)
    else:
        path.write_bytes(actual)


def printed(ir):
    """The module as opt prints it, which also shows that it is valid."""
    return run("opt", "-S", "-mtriple=amdgcn-amd-amdhsa", "-o", "-", input=ir).stdout


def rewrite(ir, *flags):
    """Rewrites text, and holds the result to the promises that every rewrite makes."""
    spliced = run(TOOL, "--verify-each", *flags, input=ir)
    if b"reprinting" in spliced.stderr:
        sys.exit(spliced.stderr.decode(errors="replace"))
    reprinted = run(TOOL, "--reprint", *flags, input=ir).stdout
    expect_same(printed(reprinted), printed(spliced.stdout), "splicing and reprinting disagree")
    again = run(TOOL, *flags, input=spliced.stdout).stdout
    expect_same(spliced.stdout, again, "a second run changes the output")
    return spliced.stdout
