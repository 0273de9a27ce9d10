// Working code that comes close to each front-end rule, and needs no library.
#define LOCAL_ID __builtin_amdgcn_workitem_id_x()

static void synchronize(void) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__attribute__((noinline)) static int first_lane(int x) { return __builtin_amdgcn_readfirstlane(x); }
__attribute__((noinline)) int or_zero(private int *p) { return p ? *p : 0; }
__attribute__((noinline)) int through_flat(int *p) { return *p; }
int depth(int n) { return n > 1 ? depth(n - 1) + depth(n - 2) : first_lane(n); }

kernel __attribute__((reqd_work_group_size(128, 2, 1))) void reverse(global int *data) {
    local int tile[128];
    tile[LOCAL_ID] = data[LOCAL_ID + 128 * __builtin_amdgcn_workitem_id_y()];
    synchronize();
    data[LOCAL_ID] = tile[127 - LOCAL_ID] + through_flat(tile);
}

kernel void stack(global int *out, local int *optional, constant int *table, int n) {
    int slots[8];
    for (int i = 0; i < 8; i++)
        slots[i] = table[i] * n;
    if (n < 0)
        __builtin_trap();
    int *either = n & 1 ? (int *)optional : (int *)out;
    out[__builtin_amdgcn_workgroup_size_z()] = or_zero(&slots[n & 7]) + through_flat(slots) +
                                               (optional ? *either : depth(n));
}
