"""Re-spaces, re-comments and renames the golden tests' inputs at random.

Each must still be spliced, keep its comments, and give the module that reprinting gives.
"""

import argparse
import os
import pathlib
import random
import re
import sys

from harness import TOOL, rewrite, run

TESTS = pathlib.Path(__file__).parent.parent
GOLDEN_RUN = re.compile(r"RUN: .*golden-(?:rule|text\.py) %s (.*)")
REQUIRED_LLVM = re.compile(r"REQUIRES: llvm(\d+)")
TOKEN = re.compile(
    r"""
    ;[^\n]* | \s+
    | ( (?:"[^"]*" | [-\w$.]+):
      | [%@$]? "[^"]*"
      | %\d+
      | [%@$!\#] [-\w$.\\]+
      | [-+\w.]+
      | . )
    """,
    re.VERBOSE,
)
NAME = re.compile(r'([%@$]?)(?:"([^"]*)"|([-\w$.]+))(:?)')
NAME_ENDINGS = ["", ".frozen", " x", "; }", r"\22", ", %0 = add", "é"]
COMMENTS = ["", '"', "}", "{ #0", "define void @f() {", "%0 = add i32 undef, %1", "/*", "é"]


def cases():
    """The inputs that a rule changes, each with its flags."""
    for path in sorted([*TESTS.glob("text/*.ll"), *TESTS.glob("rules/*/*.ll")]):
        text = path.read_text()
        command, required = GOLDEN_RUN.search(text), REQUIRED_LLVM.search(text)
        runs_here = not required or required[1] == os.environ["LLVM_MAJOR"]
        if command and runs_here and path.with_suffix(".fixed").exists() and "/*" not in text:
            yield path, command[1].split()


def rename(tokens, dice):
    """Gives each name an ending, and each mention its own spelling."""
    endings = {}
    for token in tokens:
        name = NAME.fullmatch(token)
        if not name or not (name[1] or name[4]) or (name[3] or "").isdigit():
            yield token
            continue
        sigil, text, colon = name[1], name[3] or name[2], name[4]
        text = re.sub(r"\\(3[0-9])", lambda digit: chr(int(digit[1], 16)), text)
        is_field = colon and f"%{token[:-1]}" not in tokens
        if is_field or not text:
            yield token
            continue
        if sigil in ("", "%") or not text.startswith(("llvm.", "_")):
            text += endings.setdefault(text, f"{dice.choice(NAME_ENDINGS)}.{len(endings)}")
        if dice.random() < 0.2 and text[0].isalpha() and text[0].isascii():
            text = f"\\{ord(text[0]):02X}{text[1:]}"
        plain = re.fullmatch(r"[-a-zA-Z$._][-\w$.]*", text, re.ASCII) and dice.random() < 0.7
        yield f"{sigil}{text}{colon}" if plain else f'{sigil}"{text}"{colon}'


def may_touch(left, right):
    return bool(re.match(r"[][(){}<>,=*]", left[-1]) or re.match(r"[][(){}<>,=*%@]", right))


def scramble(text, dice):
    """Returns the new text and the comments in it."""
    tokens = [token for token in TOKEN.findall(text) if token]
    if dice.random() < 0.7:
        tokens = list(rename(tokens, dice))
    ending = dice.choice(["\n", "\r\n"])
    gaps = ["", " ", "\t ", ending, f"{ending}  ", ";"]
    weights = [dice.random() ** 3 for _ in gaps]
    parts, comments = [], []
    for token, following in zip(tokens, [*tokens[1:], " "], strict=True):
        gap = dice.choices(gaps, weights)[0]
        if gap == ";":
            comments.append(f";{len(comments)}: {dice.choice(COMMENTS)}")
            gap = comments[-1] + ending
        parts += [token, gap or ("" if may_touch(token, following) else " ")]
    return "".join(parts), comments


def check(path, flags, dice):
    ir = path.read_bytes()
    if dice.random() < 0.25:  # with unnamed values, where opt takes the input as it is
        ir = run("opt", "-S", "-passes=strip-nondebug", input=ir, statuses=None).stdout or ir
    text, comments = scramble(ir.decode(), dice)
    try:
        fixed = rewrite(text.encode(), *flags).decode()
        position = 0
        for comment in comments:
            position = fixed.find(comment, position)
            if position < 0:
                sys.exit(f"lost the comment {comment}")
    except SystemExit:
        print(f"{TOOL} {' '.join(flags)} fails on this form of {path}:\n{text}")
        raise
    return fixed != text


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--count", type=int, default=60)
options = parser.parse_args()

inputs = list(cases())
changed = 0
for seed in range(options.seed, options.seed + options.count):
    changed += check(*inputs[seed % len(inputs)], random.Random(seed))
print(f"{changed} of {options.count} inputs were changed")
sys.exit(changed < options.count / 2)
