"""canonicalize_shapes.py SHAPE SIZE: prints a module whose every llvm.canonicalize call can go.

Each shape overflows the stack of a recursive analysis, or stalls one that repeats its work.
"""

import sys

SUM = "%v0 = fadd float %x, %y"


def canonicalize(value, index):
    yield f"%c{index} = call float @llvm.canonicalize.f32(float {value})"
    yield f"store float %c{index}, ptr addrspace(1) %out"


def chain(size):
    yield SUM
    yield from (f"%v{i + 1} = fneg float %v{i}" for i in range(size))
    yield from canonicalize(f"%v{size}", 0)


def diamond(size):
    yield SUM
    for i in range(size):
        yield f"%left{i} = fneg float %v{i}"
        yield f"%v{i + 1} = select i1 %flag, float %left{i}, float %v{i}"
    yield from canonicalize(f"%v{size}", 0)


def nest(size):
    yield SUM
    for i in range(size):
        yield f"%v{i + 1} = call float @llvm.canonicalize.f32(float %v{i})"
    yield f"store float %v{size}, ptr addrspace(1) %out"


def fan(size):
    yield SUM
    for i in range(size):
        yield from canonicalize("%v0", i)


def loads(size):
    for i in range(size):
        yield f"%at{i} = getelementptr float, ptr addrspace(1) %in, i32 {i}"
        yield f"%load{i} = load float, ptr addrspace(1) %at{i}"
        yield f"%v{i} = fmul float %load{i}, %x"
        yield from canonicalize(f"%v{i}", i)


SHAPES = {shape.__name__: shape for shape in (chain, diamond, nest, fan, loads)}
print('target triple = "amdgcn-amd-amdhsa"')
print(
    "define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %in,"
    " float %x, float %y, i1 %flag) {"
)
print("\n".join(SHAPES[sys.argv[1]](int(sys.argv[2]))))
print("ret void\n}\ndeclare float @llvm.canonicalize.f32(float)")
