"""Applying the output of --diff, with patch or with git, gives what -i gives."""

import os
import pathlib
import sys

from harness import TOOL, expect_same, run

ir = (pathlib.Path(sys.argv[1]) / "note.ll").read_bytes()
one_line = b" ".join(ir.splitlines()[1:])
files = {
    "crlf.ll": ir.replace(b"\n", b"\r\n"),
    "some-crlf.ll": ir.replace(b"true)\n", b"true)\r\n"),
    "no-final-newline.ll": ir.rstrip(),
    "one-line.ll": one_line,
    "bom.ll": b"\xef\xbb\xbf" + one_line + b"\n",
    "latin-1.ll": ir.replace(b"true)\n", b"true) ; caf\xe9 \n"),
}
odd = [
    "a b",
    "ends in space ",
    "a,b",
    "100%s",
    "é",
    "a\nb",
    "a\tb",
    'a"b',
    "a\\b",
    "-x",
    "\udcff\x1b",
]
files |= dict.fromkeys(
    [*odd, "sub/dots.ll", "sub/absolute.ll", "sub/linked.ll", "sub/below.ll"], ir
)
spelling = {
    "sub/dots.ll": "./sub/..//sub/dots.ll",
    "sub/absolute.ll": os.path.abspath("sub/absolute.ll"),
    "sub/linked.ll": "link.ll",
    "sub/below.ll": "folder-link/below.ll",
}
names = [spelling.get(name, name) for name in files]


def restore():
    for name, content in files.items():
        pathlib.Path(name).write_bytes(content)


run("git", "init", "-q")
os.mkdir("sub")
os.symlink("sub/linked.ll", "link.ll")
os.symlink("sub", "folder-link")
restore()
diff = run(TOOL, "--diff", "--", *names, statuses=(1,)).stdout
run(TOOL, "-i", "--", *names)
fixed = {name: pathlib.Path(name).read_bytes() for name in files}
assert all(fixed[name] != files[name] for name in files)

for command in (["patch", "-p1", "--force"], ["git", "apply"]):
    restore()
    run(*command, input=diff)
    for name in files:
        expect_same(fixed[name], pathlib.Path(name).read_bytes(), f"{command[0]} on {name!r}")

# A file outside the working folder goes by its full name.
restore()
outside = run(TOOL, "--diff", "../crlf.ll", statuses=(1,), cwd="sub").stdout
run("patch", "-p1", "--force", "-d", "/", input=outside)
expect_same(fixed["crlf.ll"], pathlib.Path("crlf.ll").read_bytes(), "a file outside the folder")
