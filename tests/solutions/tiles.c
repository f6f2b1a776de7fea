/* A right solution to Red and Black. The tests make wrong ones from it, one mistake at a time. */
#include <stdio.h>
#include <string.h>

static char room[32][32], seen[32][32];
static int w, h, count;

static void fill(int x, int y) {
    if (x < 0 || x >= w || y < 0 || y >= h) return;
    if (room[y][x] == '#' || seen[y][x]) return;
    seen[y][x] = 1;
    count++;
    fill(x - 1, y);
    fill(x + 1, y);
    fill(x, y - 1);
    fill(x, y + 1);
}

int main(void) {
    while (scanf("%d %d", &w, &h) == 2 && w > 0) {
        memset(seen, 0, sizeof seen);
        count = 0;
        for (int y = 0; y < h; y++)
            if (scanf("%31s", room[y]) != 1) return 1;
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++)
                if (room[y][x] == '@') fill(x, y);
        printf("%d\n", count);
    }
    return 0;
}
