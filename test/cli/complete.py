"""complete.py SHELL: presses Tab in the shell, with the tool's completions loaded."""

import os
import pathlib
import pty
import sys

from harness import TOOL, run

shell = sys.argv[1]
pathlib.Path("_amdgpu-fixup").write_bytes(run(TOOL, "--completions", shell).stdout)
pathlib.Path("kernel.ll").touch()
pathlib.Path("results").mkdir()
os.environ.update(HOME=os.getcwd(), TERM="dumb", INPUTRC="/dev/null")

CASES = {
    "--dpp-p": "--dpp-poison",
    "--no-dpp": "--no-dpp-poison",
    "--check --stdin-f": "--check --stdin-filename",
    "--format=sa": "--format=sarif",
    "--format gi": "--format github",
    "--explain kernel-al": "--explain kernel-alias",
    "--denormal-fp-math-f32=pr": "--denormal-fp-math-f32=preserve-sign",
    "--output-dir=res": "--output-dir=results",
    "-o ker": "-o kernel.ll",
    "--format=json ker": "--format=json kernel.ll",
}


def in_fish(line):
    script = f"source _amdgpu-fixup; complete -C '{TOOL} {line}'"
    (offer,) = run("fish", "--no-config", "-c", script).stdout.decode().splitlines()
    return " ".join([*line.split()[:-1], offer.split("\t")[0]])


def by_typing(command, setup):
    """A function of the tool's name records each line as the shell has completed it."""
    child, terminal = pty.fork()
    if not child:
        os.execvp(command[0], command)
    record = f'{TOOL}() {{ echo "$*" >>typed; }}; PS1=ready-$((6 * 7))'
    for keys in [f"{setup}; {record}", *(f"{TOOL} {line}\t" for line in CASES)]:
        os.write(terminal, f"{keys}\n".encode())
        screen = b""
        while b"ready-42" not in screen.partition(b"\n")[2]:
            screen += os.read(terminal, 4096)
    os.close(terminal)
    os.waitpid(child, 0)
    return pathlib.Path("typed").read_text().splitlines()


if shell == "fish":
    lines = map(in_fish, CASES)
elif shell == "zsh":
    lines = by_typing(["zsh", "-f"], "fpath+=$PWD; autoload compinit; compinit -uD")
else:
    lines = by_typing(["bash", "--norc"], "source ./_amdgpu-fixup")
completed = [line.rstrip("=/") for line in lines]
assert completed == list(CASES.values()), completed
