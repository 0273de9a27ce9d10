"""Colour, the progress line and the refusal of bitcode, with a terminal on one stream."""

import contextlib
import os
import pathlib
import pty
import subprocess
import time

from harness import TOOL, run

ESCAPE = b"\x1b["


def on_terminal(stream, *arguments, meanwhile=None, **environment):
    """The exit status, what the terminal shows, and what the other stream gets."""
    screen, terminal = pty.openpty()
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: terminal}
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    process = subprocess.Popen([TOOL, *arguments], env=environment, **streams)
    os.close(terminal)
    if meanwhile:
        meanwhile()
    shown = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    other = b"".join(filter(None, process.communicate()))
    return process.returncode, shown, other


def coloured(*arguments, **environment):
    _, shown, other = on_terminal(*arguments, **environment)
    assert shown
    return ESCAPE in shown, ESCAPE in other


check = ["--check", "mixed.ll", "broken.ll"]
assert coloured("stdout", *check) == (True, False)
assert coloured("stderr", *check) == (True, False)
assert coloured("stderr", "mixed.ll") == (True, False)
assert coloured("stdout", "mixed.ll") == (False, False)
assert coloured("stdout", *check, NO_COLOR="1") == (False, False)
assert coloured("stdout", *check, TERM="dumb") == (False, False)
assert coloured("stdout", *check, "--color=never") == (False, False)
assert coloured("stdout", *check, "--color=always", NO_COLOR="1") == (True, True)
assert coloured("stdout", *check, "--color=always", "--format=github") == (False, False)

status, shown, errors = on_terminal("stdout", "--emit=bc", "note.ll")
assert (status, shown) == (2, b"") and all(flag in errors for flag in (b"-S", b"-o", b"-f"))
status, shown, _ = on_terminal("stdout", "--emit=bc", "-f", "note.ll")
assert status == 0 and shown.startswith(b"BC\xc0\xde")


def feed_slowly():
    """Holds the first file back for longer than a run may take without showing progress."""
    with open("slow.ll", "wb") as pipe:
        time.sleep(0.6)
        pipe.write(pathlib.Path("clean.ll").read_bytes())


def progress(*arguments, **environment):
    files = ["--check", "slow.ll", "clean.ll"]
    return on_terminal("stderr", *files, *arguments, meanwhile=feed_slowly, **environment)[1]


run("mkfifo", "slow.ll")
shown = progress()
assert shown.startswith(b"\ramdgpu-fixup: 1 of 2 files") and shown.endswith(b"\r\x1b[K"), shown
assert progress("-q") == b""
assert progress(TERM="dumb") == b""
