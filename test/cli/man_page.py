"""Holds the man page against the tool: the same options, and RULES as --explain gives them."""

import pathlib
import re
import sys
import textwrap

from harness import TOOL, expect_golden, expect_same, run


def ask(*arguments):
    return run(TOOL, *arguments).stdout.decode()


def roff(lines):
    escaped = (line.replace("\\", "\\e") for line in lines)
    return ["\\&" + line if line.startswith((".", "'")) else line for line in escaped]


def describe(name, kind, summary):
    _, *paragraphs = ask("--explain", name).rstrip("\n").split("\n\n")
    lines = [f".Ss {name}", *roff([f"{summary[0].upper()}{summary[1:]}."])]
    if kind != "default":
        lines.append(f"This rule is {kind}.")
    for paragraph in paragraphs:
        title, _, code = paragraph.partition(":\n    ")
        lines.append(".Pp")
        if title in ("Before", "After"):
            code = roff(code.split("\n    "))
            lines += [f"{title}:", ".Bd -literal -offset 4n -compact", *code, ".Ed"]
            continue
        for sentence in re.split(r"(?<=\.) ", paragraph.replace("\n", " ")):
            lines += roff(textwrap.wrap(sentence, 78, break_on_hyphens=False))
    return "".join(f"{line}\n" for line in lines)


path = pathlib.Path(sys.argv[1])
page = path.read_text()

forms = re.findall(r"^  (?:-(\w)\b,?|   ) ?(?:-(-[a-z0-9-]+)(?=[= ]))?", ask("--help"), re.M)
in_help = {form for pair in forms for form in pair if form}
items = " ".join(re.findall(r"^\.It Fl .*", page, re.M))
in_page = set(re.findall(r"(?<=Fl )\w\b|(?<= )-[a-z0-9-]*\w(?= |$)", items))
expect_same(
    *("".join(f"{name}\n" for name in sorted(names)).encode() for names in (in_help, in_page)),
    "--help and the man page have different options",
)

rules = "".join(describe(*line.split(maxsplit=2)) for line in ask("--list").splitlines())
section = re.search(r"^\.Sh RULES\n.*?\n(.*?)^\.Sh ", page, re.M | re.S)
expect_golden(path, (page[: section.start(1)] + rules + page[section.end(1) :]).encode())
