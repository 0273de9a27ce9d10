"""Holds propagate-attributes to its promises on seeded random call graphs.

Each function carries its first name in an "origin" attribute, which its clones inherit.
"""

import argparse
import random
import re
import sys
from dataclasses import dataclass

from harness import TOOL, printed, rewrite, run

CPU = "target-cpu"
FEATURES = "target-features"
SIZES = "amdgpu-flat-work-group-size"
WAVES = "amdgpu-waves-per-eu"
IGNORE = "amdgpu-fixup-ignore"
LINKAGES = ["internal"] * 10 + ["private", "", "", "linkonce_odr", "weak_odr", "weak", "linkonce"]

# Each of these keeps a function from changing in some configurations.
AWKWARD_LINES = [
    "%mask = call i32 @llvm.amdgcn.ballot.i32(i1 %c)",
    'call void asm sideeffect "again: s_nop 0", ""()',
    'call void asm sideeffect "s_nop 0", ""()',
]


def write_body(rng, callees, functions):
    lines = []
    for index, callee in enumerate(callees):
        call = f"call void @{callee}(i1 %c)"
        if rng.random() < 0.12:
            block = f"only{rng.choice([32, 64])}.{index}"
            lines += [
                f"%size{index} = call i32 @llvm.amdgcn.wavefrontsize()",
                f"%is{index} = icmp eq i32 %size{index}, {block[4:6]}",
                f"br i1 %is{index}, label %{block}, label %after{index}",
                f"{block}:",
                call,
                f"br label %after{index}",
                f"after{index}:",
            ]
        else:
            lines.append(call)
    if rng.random() < 0.1:
        lines.append(rng.choice(AWKWARD_LINES))
    if rng.random() < 0.05:
        lines.append(f"store volatile ptr @{rng.choice(functions)}, ptr addrspace(1) null")
    return "\n".join([*lines, "ret void"])


def generate(rng):
    """A module, and the processor that llc would be given."""
    cpus = rng.choice([["gfx1030"]] * 4 + [["gfx1030", "gfx1100"], ["gfx1030", "gfx900"]])
    functions = [f"f{i}" for i in range(rng.randint(2, 12))]
    functions[-1] = rng.choice([functions[-1], "f0.wave64"])
    aliases = {f"to.{name}": name for name in functions if rng.random() < 0.1}
    text = ['target triple = "amdgcn-amd-amdhsa"']
    for alias, name in aliases.items():
        linkage = rng.choice(["", "internal", "weak"])
        text.append(f"@{alias} = {linkage} alias void (i1), ptr @{name}")

    def define(start, name, callees, cpu, ranges):
        sizes = ["", "+wavefrontsize64"] + ["+wavefrontsize32"] * (cpu != "gfx900")
        attributes = {
            "origin": name,
            CPU: cpu,
            FEATURES: ",".join(filter(None, [rng.choice(sizes), rng.choice(["", "+dpp"])])),
            SIZES: rng.choice(ranges),
            WAVES: rng.choice(["", "", "2,4", "4,8", "3"]),
            IGNORE: "propagate-attributes" * (rng.random() < 0.03),
        }
        written = " ".join(f'"{key}"="{value}"' for key, value in attributes.items() if value)
        if start.endswith("_odr"):
            text.append(f"${name} = comdat any")
            written += " comdat"
        body = write_body(rng, callees, functions)
        text.append(f"define {start} void @{name}(i1 %c) {written} {{\n{body}\n}}")

    anything = functions + list(aliases)
    for index, name in enumerate(functions):
        pool = anything if rng.random() < 0.25 else anything[index + 1 :]
        callees = rng.choices(pool, k=rng.randint(0, 3)) if pool else []
        cpu = rng.choice(["", "", cpus[0]])
        define(rng.choice(LINKAGES), name, callees, cpu, ["", "", "1,64", "1,256"])
    for index, convention in enumerate(
        ["amdgpu_kernel"] * rng.randint(1, 5) + ["amdgpu_cs"] * rng.randint(0, 1)
    ):
        callees = rng.choices(anything, k=rng.randint(1, 3))
        ranges = ["", "1,64", "1,256", "64,64", "128,512"]
        define(convention, f"entry{index}", callees, rng.choice(cpus), ranges)
    return "\n".join(text).encode() + b"\n", rng.choice([None, None, *cpus])


@dataclass(eq=False)
class Function:
    start: list
    attributes: dict
    body: str

    @property
    def origin(self):
        return self.attributes["origin"]

    def target(self, default_cpu):
        cpu = self.attributes.get(CPU, default_cpu)
        named = re.search(r"\+wavefrontsize(\d+)", self.attributes.get(FEATURES, ""))
        return cpu, int(named[1]) if named else 64 if cpu == "gfx900" else 32

    def sizes(self):
        return tuple(map(int, self.attributes.get(SIZES, "1,1024").split(",")))

    def waves(self):
        """With 0 and 99 for the ends that are open."""
        return (*map(int, self.attributes.get(WAVES, "0").split(",")), 99)[:2]

    def kept_attributes(self):
        kept = {k: v for k, v in self.attributes.items() if k not in (CPU, FEATURES, SIZES, WAVES)}
        return kept, "+dpp" in self.attributes.get(FEATURES, "")


class Module:
    def __init__(self, ir):
        text = printed(ir).decode()
        groups = dict(re.findall(r"^attributes (#\d+) = (.*)", text, re.M))
        self.functions = {}
        for start, name, group, body in re.findall(
            r"^define ([^@]*)@([\w.]+)\(i1 %c\) (#\d+)[^\n]*\n(.*?)^}", text, re.M | re.S
        ):
            attributes = dict(re.findall(r'"([^"]+)"="([^"]*)"', groups[group]))
            self.functions[name] = Function(start.split(), attributes, body)
        self.aliases = re.findall(r"^@([\w.]+) = (.*)alias .*@([\w.]+)", text, re.M)
        self.symbols = self.functions | {a: self.functions[to] for a, _, to in self.aliases}
        self.kernels = [f for f in self.functions.values() if "amdgpu_kernel" in f.start]
        self.public = {
            name: (f.start, f.origin)
            for name, f in self.functions.items()
            if not {"internal", "private"} & set(f.start)
        }

    def callees(self, function, wave_size=None):
        """With a wave size, only those that it can run."""
        body = function.body
        if wave_size:
            body = re.sub(rf"(?m)^only{96 - wave_size}\..*\n.*", "", body)
        return [self.symbols[name] for name in re.findall(r"call void @([\w.]+)", body)]

    def reach(self, roots, wave_size=None, stop=lambda _: False):
        found = list(roots)
        for function in found:
            if not stop(function):
                callees = self.callees(function, wave_size)
                found += [f for f in dict.fromkeys(callees) if f not in found]
        return found

    def exposed(self):
        """The functions, other than kernels, that something can run without a kernel's call."""
        bodies = "".join(f.body for f in self.functions.values())
        names = [*self.public, *re.findall(r"ptr @([\w.]+)", bodies), *(a[0] for a in self.aliases)]
        return [self.symbols[name] for name in names if self.symbols[name] not in self.kernels]

    def unreachable(self):
        return len(set(self.functions.values()) - set(self.reach(self.exposed() + self.kernels)))

    def shape(self, function):
        """The body, with each callee by its origin."""
        body = re.sub(r"(?m) *;.*", "", function.body)
        return re.sub(r"(?<=call void @)[\w.]+", lambda m: self.symbols[m[0]].origin, body)


def covers(outer, inner):
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def faults_in_what_stays(old, new):
    if (old.public, old.aliases) != (new.public, new.aliases):
        yield "the public symbols change"
    if new.unreachable() > old.unreachable():
        yield "a local function becomes unreachable"
    for name, function in new.functions.items():
        origin = old.functions[function.origin]
        if new.shape(function) != old.shape(origin):
            yield f"{name} runs other code"
        if function.kept_attributes() != origin.kept_attributes():
            yield f"{name} changes an attribute that no kernel passes on"
    ignoring = [f for f in new.functions.values() if IGNORE in f.attributes]
    ignoring = [f for f in ignoring if f in new.reach(new.kernels)]
    for function in new.reach(new.exposed() + ignoring) + new.kernels:
        if function.attributes != old.functions[function.origin].attributes:
            yield f"{function.origin} changes, although it is not the kernels' alone"
    configurations = len({kernel.target(None) for kernel in old.kernels})
    for name in old.functions:
        if sum(f.origin == name for f in new.functions.values()) > 1 + configurations:
            yield f"{name} has more clones than there are configurations"


def faults_under_kernels(new, mcpu, blamed):
    def excused(function):
        return function.origin in blamed or IGNORE in function.attributes

    wrong = set()
    for kernel in new.kernels:
        cpu, wave_size = kernel.target(None)
        silent = new.reach([kernel], wave_size, stop=excused)
        for function in new.reach([kernel], wave_size):
            fits = function.target(mcpu or cpu) == (cpu, wave_size)
            if fits and covers(function.sizes(), kernel.sizes()):
                continue
            wrong.add(function.origin)
            if function in silent and not excused(function):
                yield f"{function.origin} does not suit {kernel.origin}, and no error says so"
    for name in blamed - wrong:
        yield f"{name} draws an error, although it suits its kernels"


def faults_in_ranges(old, new):
    """Where nothing stands in the way, a function has the narrowest ranges that cover."""
    reached = {kernel: new.reach([kernel]) for kernel in new.kernels}
    for name, function in new.functions.items():
        if function.attributes == old.functions[function.origin].attributes:
            continue
        kernels = [kernel for kernel in new.kernels if function in reached[kernel]]
        for range_of in Function.sizes, Function.waves:
            least, most = zip(*map(range_of, kernels), strict=True)
            if range_of(function) != (min(least), max(most) if min(least) else 99):
                yield f"{name} has the range {range_of(function)}"


def faults_of(seed):
    source, mcpu = generate(random.Random(seed))
    flags = [f"--mcpu={mcpu}"] * bool(mcpu)
    result = rewrite(source, *flags)
    messages = run(TOOL, "--propagate-attributes", *flags, input=source).stderr.decode()
    blamed = set(re.findall(r"error: in function '([\w.]+)': kernel '\w+' calls", messages))
    # Another rule marks some functions and calls convergent.
    old, new = Module(source), Module(re.sub(rb" convergent", b"", result))
    yield from faults_in_what_stays(old, new)
    yield from faults_under_kernels(new, mcpu, blamed)
    yield from faults_in_ranges(old, new)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    arguments = parser.parse_args()
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        print(f"seed {seed}", flush=True)
        if faults := list(faults_of(seed)):
            source, mcpu = generate(random.Random(seed))
            sys.exit("\n".join([source.decode(), f"--mcpu={mcpu}", *faults]))


if __name__ == "__main__":
    main()
