/* The one function of bcryptprimitives.dll that Rust's library needs. Wine 8 lacks that DLL, and a
 * Rust program then exits in silence. */
#include <windows.h>

BOOLEAN WINAPI SystemFunction036(void *bytes, ULONG count);

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return SystemFunction036(bytes, count);
}
