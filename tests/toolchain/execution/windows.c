/* What the runtime and our glue need on Windows, besides MinGW's C runtime. */

#include <fcntl.h>
#include <io.h>
#include <windows.h>

int mprotect(void *start, size_t size, int access) {
    DWORD before;
    return VirtualProtect(start, size, PAGE_NOACCESS, &before) ? 0 : -1;
}

/* Otherwise Wine would start its debugger. */
static LONG WINAPI crash(EXCEPTION_POINTERS *exception) { ExitProcess(3); }

__attribute__((constructor)) static void prepare(void) {
    _setmode(0, _O_BINARY);
    AddVectoredExceptionHandler(1, crash);
}

/* Code for MSVC's targets refers to these. MinGW has the stack probe under another name. */
int _fltused;
__asm__(".text; .globl __chkstk; __chkstk: jmp ___chkstk_ms");
