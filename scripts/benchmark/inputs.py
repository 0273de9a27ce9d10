"""Makes the benchmark's inputs in the working folder, each when it is first asked for."""

import pathlib
import re
import shutil
import subprocess
from collections.abc import Callable

HEADER = 'target triple = "amdgcn-amd-amdhsa"\n'
WAVE64 = '"target-cpu"="gfx1030" "target-features"="+wavefrontsize64"'
DPP = "@llvm.amdgcn.update.dpp.i32"


def shell(command: str) -> None:
    subprocess.run(command, shell=True, check=True)


def unpacked(package: str, name: str) -> pathlib.Path:
    return next(path for path in pathlib.Path(package).rglob(name) if not path.is_symlink())


def findings(count: int) -> str:
    """Functions with ten undef DPP operands each."""
    calls = "".join(
        f"  %v{i + 1} = call i32 {DPP}(i32 undef, i32 %v{i}, i32 273, i32 15, i32 15, i1 true)\n"
        for i in range(10)
    )
    functions = "".join(
        f"define i32 @f{i}(i32 %v0) convergent {{\n{calls}  ret i32 %v10\n}}\n"
        for i in range(count // 10)
    )
    return f"{HEADER}{functions}declare i32 {DPP}(i32, i32, i32, i32, i32, i1)\n"


def call_tree(count: int, linkage: str) -> str:
    """A binary tree of wave32 functions under a wave64 kernel."""
    text = [HEADER]
    for i in range(count):
        text.append(f"define {linkage} i32 @f{i}(i32 %x) #0 {{\n  %v0 = mul i32 %x, {i}\n")
        for side in (1, 2):
            child = 2 * i + side
            step = f"call i32 @f{child}(i32 %v{side - 1})" if child < count else "add i32 %x, %v0"
            text.append(f"  %v{side} = {step}\n")
        text.append("  ret i32 %v2\n}\n")
    text.append(f"define amdgpu_kernel void @k(i32 %x) {WAVE64} {{\n")
    text.append("  %y = call i32 @f0(i32 %x)\n  ret void\n}\n")
    return "".join(text) + 'attributes #0 = { noinline "target-cpu"="gfx1030" }\n'


def under_kernel(library: pathlib.Path, count: int) -> str:
    """A library's text, and a kernel that calls its first functions."""
    text = subprocess.check_output(["opt", "-S", library], text=True)
    names = re.findall(r"^define (?!internal|private|weak ).*?(@[\w.]+)\(", text, re.MULTILINE)
    calls = "".join(f"  call void {name}()\n" for name in names[:count])
    return f"{text}define amdgpu_kernel void @k() {WAVE64} {{\n{calls}  ret void\n}}\n"


def many_files(path: pathlib.Path) -> None:
    path.mkdir()
    for i in range(1000):
        shutil.copy(ensure("small.ll"), path / f"{i:03}.ll")


def ensure(name: str, llvm_major: str = "") -> pathlib.Path:
    def ockl() -> pathlib.Path:
        return unpacked("rocm-device-libs", "ockl.bc")

    def libclc(major: str) -> pathlib.Path:
        return unpacked(f"libclc-{major}", "amdgcn-*amdhsa.bc")

    makers: dict[str, Callable[[pathlib.Path], object]] = {
        "small.ll": lambda to: shell(
            f"llvm-extract -S --recursive -rfunc='^__ockl_wfred_add_[iuf]32' {ockl()} -o {to}"
        ),
        "small-libclc.ll": lambda to: shell(
            f"llvm-extract -S --recursive -rfunc='^_Z4fm..Dv[248]_d[fd]$' {libclc('19')} -o {to}"
        ),
        "many": many_files,
        "large.bc": lambda to: shutil.copy(libclc("19"), to),
        "large.ll": lambda to: shell(f"opt -S {ensure('large.bc')} -o {to}"),
        "other.bc": lambda to: shutil.copy(libclc(llvm_major), to),
        "ockl.bc": lambda to: shutil.copy(ockl(), to),
        "ockl.ll": lambda to: shell(f"opt -S {ockl()} -o {to}"),
        "debug.bc": lambda to: shell(f"opt -passes=debugify {ockl()} -o {to}"),
        "debug.ll": lambda to: shell(f"opt -S {ensure('debug.bc')} -o {to}"),
        "findings.ll": lambda to: to.write_text(findings(30_000)),
        "findings-10x.ll": lambda to: to.write_text(findings(300_000)),
        "library-clones.ll": lambda to: to.write_text(under_kernel(libclc(llvm_major), 3_000)),
        "clones.ll": lambda to: to.write_text(call_tree(5_000, "")),
        "clones-10x.ll": lambda to: to.write_text(call_tree(50_000, "")),
        "tree.ll": lambda to: to.write_text(call_tree(5_000, "internal")),
    }
    path = pathlib.Path(name)
    if not path.exists():
        makers[name](path)
    return path
