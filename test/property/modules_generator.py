"""Random modules: llvm-stress writes the bodies, and this adds what makes the rules fire."""

import re

from harness import run

PARAMETERS = "ptr %0, ptr %1, ptr %2, i32 %3, i64 %4, i8 %5"
SIGNATURE = "void (ptr, ptr, ptr, i32, i64, i8)"
TYPE = r"(<\d+ x \w+>|\w+)"
ENTRY_CONVENTIONS = ["amdgpu_kernel"] * 6 + ["spir_kernel", "ptx_kernel", "amdgpu_cs"]
CONVENTIONS = [""] * 5 + ["fastcc", "spir_func", "ptx_device", "amdgpu_gfx"]
LINKAGES = ["", "", "internal", "internal", "private", "linkonce_odr", "weak", "hidden"]
ATTRIBUTES = [
    [f'"target-cpu"="{cpu}"' for cpu in ("gfx803", "gfx90a", "gfx1030", "gfx1200", "x86-64", "")],
    [f'"target-features"="{f}"' for f in ("+wavefrontsize32", "+dpp,+wavefrontsize64", "")],
    [f'"amdgpu-flat-work-group-size"="{r}"' for r in ("1,64", "64,256", "128,128", "9,1")],
    [f'"amdgpu-waves-per-eu"="{r}"' for r in ("2", "1,4", "4,8")],
    [f'"denormal-fp-math"="{m}"' for m in ("ieee", "preserve-sign,preserve-sign", "dynamic")],
    ['"amdgpu-no-workitem-id-y"', '"amdgpu-no-dispatch-ptr" "amdgpu-no-workitem-id-y"'],
    ['"amdgpu-unsafe-fp-atomics"="true"', '"amdgpu-ieee"="false"'],
    ["convergent", "nounwind", "noinline optnone", "alwaysinline"],
]
STATEMENTS = [
    "{v} = call i32 @llvm.amdgcn.workitem.id.y()",
    "{v} = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()",
    "{v} = call i64 @llvm.amdgcn.ballot.i64(i1 true)",
    "call void @llvm.amdgcn.s.barrier()",
    "store i32 %3, ptr addrspace(3) @tile",
    "{v} = load i32, ptr addrspace(3) @tile",
    "{v} = load i32, ptr addrspace(4) @__oclc_ISA_version",
    '{v} = atomicrmw fadd ptr %0, float 1.0 syncscope("agent") monotonic',
    "{v} = addrspacecast ptr addrspace(3) @tile to ptr addrspace(1)",
    "{v} = icmp eq ptr addrspace(3) @tile, null",
    "{v} = alloca [4 x i32], i32 %3",
    "call void @elsewhere()",
    "call void %1()",
    'call void asm sideeffect "s_nop 0 ; }}", ""()',
]
PREAMBLE = """\
@tile = internal addrspace(3) global i32 {tile}
@__oclc_ISA_version = linkonce_odr addrspace(4) constant i32 9010
declare void @elsewhere()
declare i32 @llvm.amdgcn.workitem.id.y()
declare ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare void @llvm.amdgcn.s.barrier()
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.permlanex16.i32(i32, i32, i32, i32, i1, i1)"""
DEBUG_PREAMBLE = """\
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "stress.c", directory: "")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DISubroutineType(types: !{})"""


def result_type(instruction):
    for pattern in (
        rf" to {TYPE}$",
        rf"^select [^,]*, {TYPE}",
        r"^extractelement <\d+ x (\w+)>",
        rf"^(?:load|insertelement|f?add|f?sub|f?mul|fdiv|frem|xor|or|and) {TYPE}",
    ):
        if match := re.search(pattern, instruction):
            return match[1]
    return ""


def float_suffix(type_name):
    match = re.fullmatch(r"(?:<(\d+) x )?(float|double)>?", type_name)
    return match and (f"v{match[1]}" if match[1] else "") + f"f{32 if match[2] == 'float' else 64}"


class Generator:
    def __init__(self, random):
        self.random = random
        self.debug = self.chance(0.3)
        self.declarations = set()
        self.trailer = []
        spellings = ["@f{}", "@f{}", '@"f {};"', "@f.{}$"]
        self.names = [random.choice(spellings).format(i) for i in range(random.randint(1, 6))]
        self.conventions = [
            random.choice(ENTRY_CONVENTIONS if i == 0 or self.chance(0.25) else CONVENTIONS)
            for i in range(len(self.names))
        ]

    def chance(self, probability):
        return self.random.random() < probability

    def attributes(self, probability):
        return " ".join(self.random.choice(kind) for kind in ATTRIBUTES if self.chance(probability))

    def call(self):
        index = self.random.randrange(len(self.names))
        convention = self.conventions[index]
        if convention in ENTRY_CONVENTIONS and self.chance(0.95):
            return "call void @elsewhere()"
        if self.chance(0.1):
            return f"store ptr {self.names[index]}, ptr %2"
        if convention in ENTRY_CONVENTIONS or self.chance(0.15):
            convention = self.random.choice(CONVENTIONS)
        tail = self.random.choice(["", "", "tail "])
        attributes = self.attributes(0.03).replace("optnone", "")
        return f"{tail}call {convention} void {self.names[index]}({PARAMETERS}) {attributes}"

    def season(self, line):
        """The instruction, perhaps with an intrinsic between it and its users."""
        name, _, instruction = line.partition(" = ")
        kind = result_type(instruction)
        raw = f"{name}.raw"
        if instruction.startswith("alloca") and not self.flat_allocas:
            cast = f"{name} = addrspacecast ptr addrspace(5) {raw} to ptr"
            return [f"{raw} = {instruction}, addrspace(5)", cast]
        if (suffix := float_suffix(kind)) and self.chance(0.7):
            callee = f"{kind} @llvm.canonicalize.{suffix}"
            self.declarations.add(f"declare {callee}({kind})")
            lines = [f"{raw} = {instruction}"]
            if self.chance(0.5):
                lines.append(f"{raw}.sum = fadd {kind} {raw}, {raw}")
                raw += ".sum"
            return [*lines, f"{name} = call {callee}({kind} {raw})"]
        if kind == "i32" and self.chance(0.7):
            mask, flag = self.random.choice([15, 15, 3]), self.random.choice(["true", "false"])
            call = self.random.choice(
                [
                    f"update.dpp.i32(i32 undef, i32 {raw}, i32 273, i32 {mask}, i32 15, i1 {flag})",
                    f"permlanex16.i32(i32 undef, i32 {raw}, i32 %3, i32 0, i1 false, i1 {flag})",
                ]
            )
            return [f"{raw} = {instruction}", f"{name} = call i32 @llvm.amdgcn.{call}"]
        return [line]

    def body(self, location):
        size, seed = self.random.choice([10, 30, 100]), self.random.randrange(1 << 31)
        stress = run("llvm-stress", f"-size={size}", f"-seed={seed}").stdout.decode()
        lines = []
        for number, line in enumerate(stress[stress.index("{\n") + 2 :].splitlines()):
            if not line.startswith("  "):
                lines.append(line)
                continue
            statements = [self.call()] if self.chance(3 / size) else []
            if self.chance(3 / size):
                statements.append(self.random.choice(STATEMENTS).format(v=f"%extra{number}"))
            for statement in statements + self.season(line.strip()):
                comment = " ; @f0 {" if self.chance(0.05) else ""
                lines.append(f"  {statement}{location}{comment}")
        return lines

    def function(self, index):
        name, convention = self.names[index], self.conventions[index]
        node = 10 * (index + 1)
        attributes, metadata, location = self.attributes(0.3), "", ""
        if attributes and self.chance(0.5):
            self.trailer.append(f"attributes #{index} = {{ {attributes} }}")
            attributes = f"#{index}"
        if "kernel" in convention and self.chance(0.3):
            metadata += f" !reqd_work_group_size !{node}"
            self.trailer.append(f"!{node} = !{{i32 {self.random.choice([8, 64])}, i32 2, i32 1}}")
        if self.debug:
            metadata += f" !dbg !{node + 1}"
            location = f", !dbg !{node + 2}"
            self.trailer += [
                f'!{node + 1} = distinct !DISubprogram(name: "f", file: !2, type: !4, unit: !1, '
                "spFlags: DISPFlagDefinition)",
                f"!{node + 2} = !DILocation(line: {node}, scope: !{node + 1})",
            ]
        if self.chance(0.2):
            linkage = self.random.choice(["", "internal", "weak"])
            self.trailer.append(f"@alias{index} = {linkage} alias {SIGNATURE}, ptr {name}")
        if self.chance(0.1):
            self.trailer.append(f"@table{index} = addrspace(1) constant [1 x ptr] [ptr {name}]")
        if convention == "ptx_kernel" and self.chance(0.5):
            convention = ""
            self.trailer.append(f"!nvvm.annotations = !{{!{node + 3}}}")
            self.trailer.append(f'!{node + 3} = !{{ptr {name}, !"kernel", i32 1}}')
        self.flat_allocas = self.chance(0.2)
        head = f"define {self.random.choice(LINKAGES)} {convention} void {name}({PARAMETERS})"
        return [f"{head} {attributes}{metadata} {{", *self.body(location)]

    def module(self):
        lines = ['target triple = "amdgcn-amd-amdhsa"']
        lines.append(PREAMBLE.format(tile=self.random.choice(["poison", "poison", "0"])))
        for index in range(len(self.names)):
            lines += self.function(index)
        lines += sorted(self.declarations) + self.trailer + [DEBUG_PREAMBLE] * self.debug
        return "".join(f"{line}\n" for line in lines).encode()


def generate(random):
    """A module that is valid, or that the default rules make valid."""
    return Generator(random).module()
