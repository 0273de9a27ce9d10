"""golden-text.py NAME.ll FLAG...

NAME.fixed holds the rewritten text. The same must come of the input with another line ending, a
byte-order mark or no final newline, and those must stay.
"""

import pathlib
import sys

from harness import TOOL, expect_golden, expect_same, rewrite, run

source = pathlib.Path(sys.argv[1])
flags = sys.argv[2:]
ir = source.read_bytes()
fixed = rewrite(ir, *flags)
expect_golden(source.with_suffix(".fixed"), fixed)

variants = {
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "CR": lambda text: text.replace(b"\n", b"\r"),
    "a byte-order mark": lambda text: b"\xef\xbb\xbf" + text,
    "no final newline": lambda text: text.removesuffix(b"\n"),
}
for name, vary in variants.items():
    expect_same(vary(fixed), run(TOOL, *flags, input=vary(ir)).stdout, f"with {name}")
