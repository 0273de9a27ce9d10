"""Time and peak memory of shell commands."""

import contextlib
import json
import pathlib
import re
import shlex
import statistics
import subprocess
import time

SECONDS_A_TURN = 0.3


def seconds(command: str, prepare: str, runs: int) -> list[float]:
    # A shell would be much of the time on a small file, so only a pipeline gets one.
    plain = f"sh -c {shlex.quote(command)}" if "|" in command else command
    subprocess.run(
        ["hyperfine", "--shell=none", f"--runs={runs}", "--ignore-failure", "--output=pipe"]
        + [f"--prepare=sh -c {shlex.quote(prepare)}", "--export-json=times.json", plain],
        check=True,
        capture_output=True,
    )
    [result] = json.loads(pathlib.Path("times.json").read_text())["results"]
    if not set(result["exit_codes"]) <= ({0, 1} if "fixup" in command else {0}):
        raise SystemExit(f"failed: {command}")
    return list(result["times"])


def median_seconds(commands: list[str], prepare: str, rounds: int) -> list[float]:
    """The commands take turns, so that a change in the machine's speed hits them alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, own in zip(commands, times, strict=True):
            runs = max(1, int(SECONDS_A_TURN / min(own))) if own else 1
            own += seconds(command, prepare, runs)
    return [statistics.median(own) for own in times]


def tree_kibibytes(pid: int) -> int:
    """The proportional set size of a process and its descendants."""
    total = 0
    with contextlib.suppress(OSError):
        # Listed first: the pages of a child that is forked meanwhile would count twice.
        children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text()
        rollup = pathlib.Path(f"/proc/{pid}/smaps_rollup").read_text()
        total += sum(map(int, re.findall(r"^Pss: +(\d+)", rollup, re.MULTILINE)))
        total += sum(tree_kibibytes(int(child)) for child in children.split())
    return total


def peak_mebibytes(command: str, prepare: str) -> float:
    subprocess.run(prepare, shell=True, check=True)
    peak = 0
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, shell=True, stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            peak = max(peak, tree_kibibytes(process.pid))
            time.sleep(0.002)
    return peak / 1024
