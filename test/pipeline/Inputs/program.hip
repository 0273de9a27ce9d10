// Working code that comes close to each front-end rule, and needs no header or library.
#define DEVICE __attribute__((device))
#define KERNEL __attribute__((global))
#define SHARED __attribute__((shared))

extern SHARED float dynamic_tile[];
DEVICE int launches;

struct Pair {
    float parts[2];
    DEVICE float sum() const { return parts[0] + parts[1]; }
};

struct Shape {
    DEVICE virtual float area() const { return 0; }
};

struct Square : Shape {
    float side;
    DEVICE float area() const override { return side * side; }
};

DEVICE static void synchronize() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__attribute__((noinline)) DEVICE float area_of(const Shape *shape) {
    return shape ? shape->area() : 0;
}

template <typename Step> DEVICE float fold(float value, Step step) {
    for (int offset = 16; offset; offset /= 2)
        value += step(value, offset);
    return value;
}

KERNEL void reduce(float *total, Pair pair, int n) {
    SHARED float tile[256];
    unsigned id = __builtin_amdgcn_workitem_id_x();
    float own[4] = {pair.sum(), 1, 2, 3};
    float *source = n ? tile : own;
    tile[id] = dynamic_tile[id];
    synchronize();
    float sum = fold(source[n & 3], [=](float value, int offset) {
        return float(__builtin_amdgcn_ds_bpermute((id ^ offset) * 4, int(value)));
    });
    if (__builtin_amdgcn_is_shared(source))
        sum += tile[255 - id];
    __hip_atomic_fetch_add(total, sum, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

KERNEL void measure(float *out, float side) {
    Square square;
    square.side = side;
    out[__builtin_amdgcn_workgroup_id_y() * __builtin_amdgcn_workgroup_size_x()] = area_of(&square);
    __atomic_fetch_add(&launches, 1, __ATOMIC_SEQ_CST);
}
