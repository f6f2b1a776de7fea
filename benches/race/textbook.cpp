// Red and Black as a textbook solves it: scanf for each row, and std::queue.
#include <cstdio>
#include <queue>
#include <utility>

int main() {
    const int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};
    char room[32][32];
    int width, height;
    while (std::scanf("%d %d", &width, &height) == 2 && width > 0) {
        std::queue<std::pair<int, int>> queue;
        for (int y = 0; y < height; y++) {
            if (std::scanf("%31s", room[y]) != 1) return 1;
            for (int x = 0; x < width; x++)
                if (room[y][x] == '@') queue.push({x, y});
        }
        int count = 0;
        for (; !queue.empty(); queue.pop(), count++) {
            for (int side = 0; side < 4; side++) {
                int x = queue.front().first + dx[side], y = queue.front().second + dy[side];
                if (x >= 0 && x < width && y >= 0 && y < height && room[y][x] == '.') {
                    room[y][x] = '#';
                    queue.push({x, y});
                }
            }
        }
        std::printf("%d\n", count);
    }
}
