"""Time and peak memory of shell commands."""

import contextlib
import json
import pathlib
import re
import shlex
import subprocess
import time


def median_seconds(commands: list[str], prepare: str | None) -> list[float]:
    """A shell would be much of the time on a small file, so only a pipeline gets one."""
    plain = [f"sh -c {shlex.quote(each)}" if "|" in each else each for each in commands]
    subprocess.run(
        ["hyperfine", "--shell=none", "--warmup=1", "--min-runs=5", "--ignore-failure"]
        + ["--output=pipe", "--export-json=times.json", *plain]
        + ([f"--prepare={prepare}"] if prepare else []),
        check=True,
        capture_output=True,
    )
    results = json.loads(pathlib.Path("times.json").read_text())["results"]
    for result in results:
        if not set(result["exit_codes"]) <= ({0, 1} if "fixup" in result["command"] else {0}):
            raise SystemExit(f"failed: {result['command']}")
    return [result["median"] for result in results]


def tree_kibibytes(pid: int) -> int:
    """The proportional set size of a process and its descendants."""
    total = 0
    with contextlib.suppress(OSError):
        rollup = pathlib.Path(f"/proc/{pid}/smaps_rollup").read_text()
        total += sum(map(int, re.findall(r"^Pss: +(\d+)", rollup, re.MULTILINE)))
        children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text()
        total += sum(tree_kibibytes(int(child)) for child in children.split())
    return total


def peak_mebibytes(command: str, prepare: str | None) -> float:
    if prepare:
        subprocess.run(prepare, shell=True, check=True)
    peak = 0
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, shell=True, stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            peak = max(peak, tree_kibibytes(process.pid))
            time.sleep(0.002)
    return peak / 1024
