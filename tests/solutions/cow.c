/* A right solution to Catch That Cow. The tests make wrong ones from it, one mistake at a time. */
#include <stdio.h>

#define TOP 200000

static int steps[TOP + 1], queue[TOP + 1];
static char seen[TOP + 1];

int main(void) {
    int n, k, head = 0, tail = 0;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    seen[n] = 1;
    queue[tail++] = n;
    while (head < tail && !seen[k]) {
        int x = queue[head++];
        int next[3] = {x - 1, x + 1, 2 * x};
        for (int i = 0; i < 3; i++) {
            int y = next[i];
            if (y < 0 || y > TOP || seen[y]) continue;
            seen[y] = 1;
            steps[y] = steps[x] + 1;
            queue[tail++] = y;
        }
    }
    printf("%d\n", steps[k]);
    return 0;
}
