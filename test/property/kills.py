"""Signals at random moments of -i leave each file with its old content or the whole new one."""

import argparse
import collections
import os
import pathlib
import random
import signal
import subprocess
import sys
import tempfile
import time

from harness import TOOL, run

SIGNALS = [signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP]
KERNEL = pathlib.Path(__file__).parent.parent / "input/Inputs/kernel.ll"


def samples():
    """Files whose writing is much of the work."""
    text = KERNEL.read_bytes()
    table = b'@table = constant [%d x i8] c"%s"\n' % (1 << 19, b"x" * (1 << 19))
    bitcode = run("opt", input=text + table).stdout
    return {"a.ll": text + b"; filler\n" * 400_000, "b.bc": bitcode, "c.ll": text}


def start(folder, contents):
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    # The pipe closes only when the workers have ended too.
    return subprocess.Popen(
        ["env", "--default-signal", TOOL, "-i", "-j2", *contents],
        cwd=folder,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=30, help="how many signals must hit")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    old = samples()
    new = {name: run(TOOL, input=content).stdout for name, content in old.items()}
    assert all(old[name] != new[name] for name in old)
    seen = collections.Counter()
    longest_wait = 0.01
    while seen["hits"] < options.count:
        names = chance.choice([["a.ll"], ["b.bc"], list(old)])
        number = chance.choice(SIGNALS)
        with tempfile.TemporaryDirectory() as scratch:
            folder = pathlib.Path(scratch)
            process = start(folder, {name: old[name] for name in names})
            time.sleep(chance.random() * longest_wait)
            chance.choice([os.kill, os.killpg])(process.pid, number)
            errors = process.communicate()[1]
            if process.returncode not in (0, -number):
                sys.exit(f"{number.name}: exit status {process.returncode}\n{errors.decode()}")
            # Whatever the machine's speed, this settles where the signals span a whole run.
            longest_wait *= 1.1 if process.returncode else 0.7
            seen["hits" if process.returncode else "too late"] += 1
            for name in names:
                content = (folder / name).read_bytes()
                if content not in (old[name], new[name]):
                    sys.exit(f"{number.name} left a partial {name}")
                if process.returncode:
                    seen["old files" if content == old[name] else "new files"] += 1
            if len(list(folder.iterdir())) > len(names):
                seen["temporary files"] += 1
                if number != signal.SIGKILL:
                    sys.exit(f"{number.name} left a temporary file")
    print(dict(seen))


if __name__ == "__main__":
    main()
