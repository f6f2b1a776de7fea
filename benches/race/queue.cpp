// Breadth-first search with a queue, as tight as a careful programmer would make it.
#include <cstdint>
#include <vector>

// `free` is a byte a cell inside a border of walls, and is used up. It writes each distance into
// `field`, if there is one, and returns the goal's, or -1. There is a stride for each axis.
template <typename... Strides>
static int32_t spread(uint8_t *free, std::vector<uint32_t> front, uint32_t goal, int32_t *field, Strides... strides) {
    std::vector<uint32_t> next;
    for (uint32_t start : front) free[start] = 0;
    for (int32_t distance = 0; !front.empty(); distance++, front.swap(next), next.clear()) {
        for (uint32_t at : front) {
            if (at == goal) return distance;
            if (field) field[at] = distance;
            auto visit = [&](uint32_t to) {
                if (free[to]) free[to] = 0, next.push_back(to);
            };
            visit(at - 1), visit(at + 1), ((visit(at - strides), visit(at + strides)), ...);
        }
    }
    return -1;
}

extern "C" int32_t search(uint8_t *free, uint32_t stride, uint32_t start, uint32_t goal, int32_t *field) {
    return spread(free, {start}, goal, field, stride);
}

extern "C" void search_volume(uint8_t *free, uint32_t row, uint32_t slice, uint32_t *starts, uint32_t count, int32_t *field) {
    spread(free, {starts, starts + count}, 0, field, row, slice);
}
