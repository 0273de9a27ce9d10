"""Asks llc whether --fold-canonicalize removed a call that mattered, on seeded random functions.

A probe computes a value, canonicalizes it and stores it, at once or after more arithmetic. Where
the call goes, the machine code must still store a canonical value and round as it did before.
"""

import argparse
import collections
import dataclasses
import random
import re
import sys

from canonicalize_machine import functions_of, fuses_more, stores_raw_value
from harness import TOOL, expect_same, run

HEADER = 'target triple = "amdgcn-amd-amdhsa"\n'
OUT = "ptr addrspace(1) %out"
CPUS = ["gfx803", "gfx900", "gfx906", "gfx90a", "gfx1030", "gfx1100", "gfx1200"]
MODES = [("ieee", "ieee"), ("ieee", "preserve-sign"), ("preserve-sign", "preserve-sign")]
PAIR = "<2 x float>"
SUFFIX = {"half": "f16", "float": "f32", "double": "f64", PAIR: "v2f32"}
CONVERSIONS = {"half": ["float"], "float": ["half", "half", "double"], "double": ["float"]}
NUMBERS = ["1.0", "1.0", "-1.0", "0.0", "-0.0", "2.0", "0.5", "0.25", "3.0", "-2.5"]
INFINITY, NAN, SIGNALING = "0x7FF0000000000000", "0x7FF8000000000000", "0x7FF4000000000000"
TINY = {  # the smallest normal number, and a denormal
    "half": ["0xH0400", "0xH0010"],
    "float": ["0x3810000000000000", "0x37D0000000000000"],
    "double": ["0x0010000000000000", "0x0000000000000010"],
}
FLAGS = ["contract", "contract ninf", "ninf", "nsz", "arcp", "afn", "arcp afn"]
FLAGS += ["nnan", "nnan nsz", "reassoc", "reassoc nsz", "fast"]
INSTRUCTIONS = {"fadd": 2, "fsub": 2, "fmul": 2, "fdiv": 2, "fneg": 1}
INTRINSICS = {"fma": 3, "fmuladd": 3, "minnum": 2, "maxnum": 2, "fabs": 1, "sqrt": 1, "floor": 1}
NOT_FOR_DOUBLE = {"exp": 1, "exp2": 1, "log": 1, "sin": 1, "minimum": 2, "round": 1}
ARITY = INSTRUCTIONS | INTRINSICS | NOT_FOR_DOUBLE
STEPS = ["fadd", "fmul"] * 4 + ["fsub", "fneg", "convert", "convert", "convert", "select"]
STEPS += [*INSTRUCTIONS, *INTRINSICS, "rare"]
MERGING_STEPS = ["fadd", "fmul", "convert"] * 3 + ["fneg", "fma", "fdiv", "sqrt"]


@dataclasses.dataclass
class Probe:
    name: str
    text: str  # what the tool sees
    later: str  # what is linked to it afterwards
    linked: bool
    needs_opt: bool  # it has a caller, whose arguments only opt brings in
    stores_result: bool
    flushes: bool
    excludes_nan: bool
    strict: bool


class Builder:
    def __init__(self, rng, name):
        self.rng, self.name = rng, name
        self.lines = []
        self.values = collections.defaultdict(list)
        self.arguments = []
        self.user_count = rng.choice([0, 0, 0, 1, 1, 2, 2, 3])
        self.steps = rng.choice([STEPS, MERGING_STEPS, MERGING_STEPS]) if self.user_count else STEPS
        self.flag_rate = rng.choice([0, 0.3, 0.8])
        self.flag_choice = [rng.choice(FLAGS), "contract" if self.user_count else rng.choice(FLAGS)]

    def emit(self, type, instruction):
        value = f"%v{len(self.lines)}"
        self.lines.append(f"{value} = {instruction}")
        self.values[type].append(value)
        return value

    def argument(self, type):
        value = f"%a{len(self.arguments)}"
        self.arguments.append((type, value))
        self.values[type].append(value)
        return value

    def constant(self, type):
        if type == PAIR:
            return f"<float {self.constant('float')}, float {self.constant('float')}>"
        odd = [INFINITY, NAN, SIGNALING, *TINY[type] * 2]
        return self.rng.choice(odd if self.rng.random() < 0.2 else NUMBERS)

    def load(self, type):
        pointer = f"ptr addrspace(1) {self.rng.choice(['%in', '%scratch'])}"
        if "scratch" in pointer and self.rng.random() < 0.7:
            self.lines.append(f"store {type} {self.value(type, 1)}, {pointer}")
        return self.emit(type, f"load {type}, {pointer}")

    def value(self, type, depth):
        roll = self.rng.random()
        if roll < 0.12 and self.values[type]:
            return self.rng.choice(self.values[type])
        if roll < 0.3:
            return self.constant(type)
        if roll < 0.38:
            return self.load(type)
        return self.computed(type, depth - 1) if depth and roll < 0.75 else self.argument(type)

    def flags(self):
        return self.rng.choice(self.flag_choice) if self.rng.random() < self.flag_rate else ""

    def convert(self, value, source, target):
        widens = list(SUFFIX).index(source) < list(SUFFIX).index(target)
        return self.emit(target, f"{'fpext' if widens else 'fptrunc'} {source} {value} to {target}")

    def operation(self, step, type, first, depth):
        if step == "rare":
            step = self.rng.choice(list(INTRINSICS if type == "double" else NOT_FOR_DOUBLE))
        operands = [first] + [self.value(type, depth) for _ in range(ARITY.get(step, 2) - 1)]
        self.rng.shuffle(operands)
        if step in INSTRUCTIONS:
            return self.emit(type, f"{step} {self.flags()} {type} {', '.join(operands)}")
        typed = ", ".join(f"{type} {operand}" for operand in operands)
        if step in ARITY:
            callee = f"@llvm.{step}.{SUFFIX[type]}"
            return self.emit(type, f"call {self.flags()} {type} {callee}({typed})")
        condition = self.emit("i1", f"icmp eq i32 {self.argument('i32')}, 0")
        return self.emit(type, f"select {self.flags()} i1 {condition}, {typed}")

    def computed(self, type, depth):
        step = self.rng.choice(self.steps)
        if type == PAIR and self.rng.random() < 0.5:
            vector, lane = self.computed(PAIR, depth), self.computed("float", depth)
            index = self.rng.choice(["0", "1", self.argument("i32")])
            return self.emit(PAIR, f"insertelement {PAIR} {vector}, float {lane}, i32 {index}")
        if step == "convert" and type != PAIR:
            if self.rng.random() < 0.2:
                return self.emit(type, f"sitofp i32 {self.argument('i32')} to {type}")
            source = self.rng.choice(CONVERSIONS[type])
            return self.convert(self.value(source, depth), source, type)
        return self.operation(step, type, self.value(type, depth), depth)

    def guard(self, type):
        """A test that may tell opt what an argument is."""
        tested = self.argument(type)
        if self.rng.random() < 0.5:
            tested = self.operation(self.rng.choice(self.steps), type, tested, 0)
        predicate = self.rng.choice(["oeq", "oeq", "oeq", "olt", "uno"])
        bound = self.rng.choice(["0.0", "1.0"])
        holds = self.emit("i1", f"fcmp {self.flags()} {predicate} {type} {tested}, {bound}")
        self.lines.append(f"br i1 {holds}, label %guarded, label %end\nguarded:")
        self.values[type] *= 4

    def use(self, type, value):
        step = self.rng.choice(self.steps)
        if step == "convert" and type != PAIR:
            target = self.rng.choice(CONVERSIONS[type])
            return target, self.convert(value, type, target)
        return type, self.operation(step, type, value, 0)

    def caller(self, attributes):
        def passed(type, value):
            roll = self.rng.random()
            if type == "i32" or roll < 0.4:
                return value
            alike = [other for kind, other in self.arguments if kind == type]
            return self.constant(type) if roll < 0.85 else self.rng.choice(alike)

        values = self.parameters([(type, passed(type, value)) for type, value in self.arguments])
        return (
            f"define void @{self.name}({self.parameters(self.arguments)}) {attributes} {{\n"
            f"call void @{self.name}.callee({values})\nret void\n}}\n"
        )

    @staticmethod
    def parameters(arguments):
        pointers = [OUT, "ptr addrspace(1) %in", "ptr addrspace(1) %scratch"]
        return ", ".join(pointers + [f"{type} {value}" for type, value in arguments])

    def probe(self):
        rng = self.rng
        type = rng.choice(["float", "float", "float", "half", "half", "double", PAIR])
        form = rng.choice(["alone"] * 5 + ["callee", "library", "library"])
        other_mode, float_mode = rng.choice(MODES)
        flushes = (float_mode if "float" in type else other_mode) != "ieee"
        strict = form == "alone" and rng.random() < 0.03
        attributes = (
            f'nounwind "target-cpu"="{rng.choice(CPUS)}" "denormal-fp-math"="{other_mode}" '
            f'"denormal-fp-math-f32"="{float_mode}"{" strictfp" * strict}'
        )

        if type != PAIR and rng.random() < 0.15:
            self.guard(type)
        value = self.computed(type, rng.choice([0, 1, 1, 2]))
        for _ in range(rng.choice([1] * 9 + [2, 3])):
            callee = f"@llvm.canonicalize.{SUFFIX[type]}"
            value = self.emit(None, f"call {type} {callee}({type} {value})")
        for _ in range(self.user_count):
            type, value = self.use(type, value)
        self.lines += [f"store volatile {type} {value}, {OUT}", "br label %end\nend:\nret void"]

        body = "\n".join(self.lines)
        name = self.name if form == "alone" else f"{self.name}.callee"
        parameters = self.parameters(self.arguments)
        text = f"define void @{name}({parameters}) {attributes} {{\n{body}\n}}\n"
        return Probe(
            self.name,
            text + (self.caller(attributes) if form == "callee" else ""),
            later=self.caller(attributes) if form == "library" else "",
            linked=form != "library",
            needs_opt=form != "alone",
            stores_result=not self.user_count,
            flushes=flushes,
            excludes_nan=bool(re.search("nnan|fast", body)),
            strict=strict,
        )


def rewritten(probes):
    """Each probe's text after the tool."""
    texts = collections.defaultdict(str)
    for linked in (False, True):
        source = HEADER + "".join(probe.text for probe in probes if probe.linked == linked)
        command = [TOOL, "--fold-canonicalize", *["--linked"] * linked]
        output = run(*command, input=source.encode()).stdout
        expect_same(output, run(*command, input=output).stdout, "a second run changes the output")
        for match in re.finditer(r"^define void @(\w+).*?^}\n", output.decode(), re.M | re.S):
            texts[match[1]] += match[0]
    return texts


def without_calls(text):
    return re.sub(r"call (.*) @llvm.canonicalize.\w+\((.*)\)", r"bitcast \2 to \1", text)


def machine_code(probes, texts, optimize, selector):
    source = HEADER + "".join(texts[probe.name] + probe.later for probe in probes)
    # A program's last link makes its library functions internal.
    ir = re.sub(r"define (void @\w+\.callee)", r"define internal \1", source).encode()
    if optimize:
        ir = run("opt", "-O2", input=ir).stdout
    output = run("llc", *selector, "-stop-after=finalize-isel", "-o", "-", input=ir).stdout
    return functions_of(output.decode())


def fault(probe, before, after):
    if not probe.stores_result:
        return "the rounding changes" if fuses_more(before, after) else None
    if probe.excludes_nan and not probe.flushes:
        return None  # a signaling NaN would be poison
    raw = stores_raw_value(after, probe.flushes) and not stores_raw_value(before, probe.flushes)
    return "a raw value is stored" if raw else None


def faults(probes, texts, pipelines):
    originals = {probe.name: probe.text for probe in probes}
    for optimize, selector in pipelines:
        chosen = [probe for probe in probes if optimize or not probe.needs_opt]
        before = machine_code(chosen, originals, optimize, selector)
        after = machine_code(chosen, texts, optimize, selector)
        for probe in chosen:
            if found := fault(probe, before[probe.name], after[probe.name]):
                yield probe, found, " ".join(["opt -O2 |"] * optimize + ["llc", *selector[:1]])


def make_probes(seed, count):
    rng = random.Random(seed)
    return [Builder(rng, f"p{index}").probe() for index in range(count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=600)
    options = parser.parse_args()
    probes = make_probes(options.seed, options.count)

    texts = rewritten(probes)
    changed = [probe for probe in probes if texts[probe.name] != probe.text]
    pipelines = [(False, []), (True, []), (True, ["-global-isel", "-global-isel-abort=0"])]
    wrong = [*faults(changed, texts, pipelines)]
    wrong += [(probe, "a strictfp function changes", "") for probe in changed if probe.strict]
    for probe, found, pipeline in wrong:
        print(f"; {found}: {pipeline}\n{probe.text}{probe.later}")
    print(f"{len(probes)} probes, {len(changed)} changed, {len(wrong)} wrong")
    if wrong:
        sys.exit(1)

    # The test means something only if calls go, and if llc can tell when the wrong ones do.
    assert len(changed) > len(probes) / 5
    # The control has a seed of its own, since a small sample may lack one kind of fault.
    control = [probe for probe in make_probes(1, 600) if not probe.strict]
    stripped = {probe.name: without_calls(probe.text) for probe in control}
    assert len({found for _, found, _ in faults(control, stripped, [(False, [])])}) == 2


main()
