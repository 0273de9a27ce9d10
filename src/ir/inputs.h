// Which of the inputs that the hardware passes implicitly each function uses, as LLVM's
// amdgpu-attributor judges it. A use that cannot be proved is left out.
#pragma once

#include "ir/unit.h"

enum implicit_input {
    INPUT_WORKITEM_X,
    INPUT_WORKITEM_Y,
    INPUT_WORKITEM_Z,
    INPUT_WORKGROUP_X,
    INPUT_WORKGROUP_Y,
    INPUT_WORKGROUP_Z,
    INPUT_DISPATCH_PTR,
    INPUT_DISPATCH_ID,
    INPUT_LDS_KERNEL_ID,
    INPUT_IMPLICITARG_PTR,
    INPUT_QUEUE_PTR,
    INPUT_HOSTCALL_PTR,
    INPUT_DEFAULT_QUEUE,
    INPUT_COMPLETION_ACTION,
    INPUT_MULTIGRID_SYNC,
    INPUT_HEAP_PTR,
    INPUT_CLUSTER_X,
    INPUT_CLUSTER_Y,
    INPUT_CLUSTER_Z,
    INPUT_FLAT_SCRATCH,
    INPUT_COUNT,
};

// The "amdgpu-no-*" attribute that promises not to use an input.
const char *input_promise(enum implicit_input input);
// For each node of the call graph, a bit for each input that it or a callee uses. The caller frees
// the array.
uint32_t *inputs_used(struct unit *unit);
