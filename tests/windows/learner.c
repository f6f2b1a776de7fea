/* Catch That Cow, with the mistake that its first argument names. Windows ends its lines with CRLF. */
#include "../solutions/search.c"
#include <process.h>
#include <stdlib.h>
#include <windows.h>

int main(int count, char **words) {
#define IS(name) (count > 1 && !strcmp(words[1], name))
    int n, k;
    /* As a compiler, whose every build is this program. */
    for (int i = 2; IS("cc") && i + 1 < count; i++)
        if (!strcmp(words[i], "-o")) return !CopyFile(_pgmptr, words[i + 1], FALSE);
    if (IS("child")) {
        FILE *pulse = fopen("pulse", "w");
        for (int i = 0; i < 3000; i++, Sleep(10)) fputc('.', pulse), fflush(pulse);
    }
    if (scanf("%d %d", &n, &k) != 2) return 1;
    if (IS("parent")) {
        _spawnl(_P_NOWAIT, _pgmptr, "learner", "child", NULL);
        while (GetFileAttributes("pulse") == INVALID_FILE_ATTRIBUTES) Sleep(10);
    }
    if (IS("wrong") && n == 2 && k == 3) n = 3;
    if (IS("crash")) *(volatile int *)0 = n;
    if (IS("spin")) for (;;) {}
    if (IS("flood")) for (;;) puts("more and more and more and more");
    if (IS("hog")) memset(malloc(400 << 20), 1, 400 << 20), Sleep(INFINITE);
    printf("%d\n", search(n, k));
    return 0;
}
