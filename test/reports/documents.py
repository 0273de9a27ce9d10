"""Reads each format as its consumer would, with odd names, bitcode and failures."""

import json
import os
import pathlib
import re
import sys
import urllib.parse

from harness import TOOL, run


def report(form, *arguments, cwd=None):
    result = run(TOOL, "--check", f"--format={form}", *arguments, statuses=(0, 1, 2), cwd=cwd)
    text = result.stdout.decode()
    assert not re.search(r"[\x00-\x09\x0b-\x1f]", text + result.stderr.decode()), text
    return text


def findings(*arguments):
    return json.loads(report("json", *arguments))["findings"]


def sarif_run(*arguments, cwd=None):
    return json.loads(report("sarif", *arguments, cwd=cwd))["runs"][0]


def place(locations):
    (location,) = (item["physicalLocation"] for item in locations)
    return location["artifactLocation"]["uri"], location["region"]["startLine"]


def annotation(*arguments):
    line = report("github", *arguments)
    properties, message = re.fullmatch(r"::\w+ ([^:\n]*)::(.*)\n", line).groups()
    pairs = (pair.split("=", 1) for pair in properties.split(","))
    return {key: urllib.parse.unquote(value) for key, value in pairs}, urllib.parse.unquote(message)


ir = pathlib.Path("note.ll").read_bytes()
for name, printed in [
    (b"a,b: c=d::e", "a,b: c=d::e"),
    (b"100%s%0A%n", "100%s%0A%n"),
    ("é内#?".encode(), "é内#?"),
    (b'"\\{0}', '"\\{0}'),
    (b"a\r\nb", "a\\x0D\\x0Ab"),
    (b"\xff\x1b[0m", "\\xFF\\x1B[0m"),
]:
    spelt = "".join(f"\\{byte:02X}" for byte in name)
    pathlib.Path(os.fsdecode(name)).write_bytes(ir.replace(b"@shift", f'@"{spelt}"'.encode()))
    lossy = name.decode(errors="replace")
    assert report("text", name).startswith(f"{printed}:5:3: note: in function '{printed}': ")

    (finding,) = findings(name)
    assert (finding["file"], finding["function"]) == (lossy, lossy), finding

    (result,) = sarif_run(name)["results"]
    uri, _ = place(result["locations"])
    assert re.fullmatch(r"[\w.~%-]+", uri, re.ASCII), uri
    assert urllib.parse.unquote_to_bytes(uri) == name
    assert result["message"]["text"].format().startswith(f"in function '{lossy}': ")

    properties, message = annotation(name)
    escaped = printed.replace("\\x0D\\x0A", "\r\n")
    assert properties["file"] == escaped and f"in function '{escaped}'" in message, properties

# Viewers want paths from the root of the repository, however they were spelt.
os.mkdir("sub")
for spelling in ("./note.ll", "sub/..//note.ll", os.path.abspath("note.ll")):
    assert place(sarif_run(spelling)["results"][0]["locations"]) == ("note.ll", 5)
    assert annotation(spelling)[0]["file"] == "note.ll"
outside = pathlib.Path("note.ll").absolute()
assert place(sarif_run(outside, cwd="sub")["results"][0]["locations"]) == (outside.as_uri(), 5)

# Bitcode has no lines, so a viewer is sent to its source where that is known.
run("opt", "mixed.ll", "-o", "mixed.bc")
(finding,) = findings("--dpp-poison", "mixed.bc")
assert finding["line"] is None
assert finding["source"] == {"file": "src/sum.cl", "line": 12, "column": 9}
(result,) = sarif_run("--dpp-poison", "mixed.bc")["results"]
assert place(result["locations"]) == ("src/sum.cl", 12)
assert place(result["relatedLocations"]) == ("mixed.bc", 1)
(result,) = sarif_run("--lds-initializer", "mixed.bc")["results"]
assert place(result["locations"]) == ("mixed.bc", 1)
properties, _ = annotation("--dpp-poison", "mixed.bc")
assert (properties["file"], properties["line"]) == ("src/sum.cl", "12")

clean = sarif_run("clean.ll")
assert clean["results"] == [] and clean["invocations"][0]["executionSuccessful"]
described = clean["tool"]["driver"]["rules"]
listed = [line.split()[0] for line in run(TOOL, "--list").stdout.decode().splitlines()]
assert [rule["id"] for rule in described] == listed
for rule in described:
    assert all(
        rule[key]["text"].format() for key in ("shortDescription", "fullDescription", "help")
    )

# A rewrite reports on standard error, which must still be one document.
rewrite = [
    "-v",
    "--color=always",
    "--output-dir=out",
    "note.ll",
    "broken.ll",
    "/dev/null",
    "mixed.ll",
]
log = json.loads(run(TOOL, "--format=sarif", *rewrite, statuses=(2,)).stderr)["runs"][0]
assert log["results"][0]["message"]["text"].endswith("(fixed)")
notifications = log["invocations"][0]["toolExecutionNotifications"]
assert [item["level"] for item in notifications] == ["error", "note"]
document = json.loads(run(TOOL, "--format=json", *rewrite, statuses=(2,)).stderr)
assert [item["severity"] for item in document["findings"]] == [
    "remark",
    "warning",
    "remark",
    "error",
]
assert [item["failed"] for item in document["messages"]] == [True, False]
assert document["messages"][0]["text"].startswith("broken.ll:2:3: error: ")
assert not document["complete"]

manual = pathlib.Path(sys.argv[1]).read_text()
for key in [*document, *document["findings"][0], *document["messages"][0]]:
    assert f"`{key}`" in manual, f"docs/reports.md does not describe {key}"
