// Debug information that a clone must copy: local types, lambdas, labels, inlined and static locals.
#define DEVICE __attribute__((device))
#define OUTLINED __attribute__((device, noinline))

namespace shapes {
enum Kind { square, circle };
DEVICE inline float scale(float side, Kind kind) { return kind == circle ? side * 3 : side; }
} // namespace shapes

template <class T> OUTLINED T total(const T *sides, int count) {
    using shapes::scale;
    typedef T Area;
    struct Sum {
        Area value;
        OUTLINED void add(Area more) { value += more; }
    } sum = {0};
    static int calls;
    T last[4] = {};
    auto area = [&](int i) __attribute__((noinline)) { return scale(sides[i], shapes::circle); };
    calls++;
    for (int i = 0; i < count; i++) {
        if (sides[i] < 0)
            goto done;
        sum.add(last[i % 4] = area(i));
    }
done:
    return sum.value + last[count % 4];
}

OUTLINED float measure(const float *sides, int count) { return total(sides, count); }

__attribute__((global, amdgpu_flat_work_group_size(1, 64))) void kernel(float *sides, int count) {
    *sides = measure(sides, count);
}
