// Microsoft's extensions.
// clang: x86_64-pc-windows-msvc i686-pc-windows-msvc

struct sized { __int8 a; unsigned __int16 b; __int32 c; unsigned __int64 d; _int64 e; __int64 int f; };
_Static_assert(sizeof(struct sized) == 32 && sizeof(1i64) == 8 && sizeof(1ui8) == 1 && _alignof(double) == 8, "");

typedef int *pointer;
struct pointers { int *__ptr32 a; pointer __ptr32 b; int *__ptr64 c; };
_Static_assert(sizeof(struct pointers) == 16, "");

struct __declspec(align(16)) inside { char c; };
__declspec(align(32)) struct before { char c; };
_Static_assert(sizeof(struct inside) == 16 && sizeof(struct before) == 32, "");

typedef struct { int y; } base;
struct derived { base; struct tagged { int z; }; int w; };
_Static_assert(__builtin_offsetof(struct derived, w) == 8, "");

__pragma(pack(push, 1)) struct packed { char c; int i; struct inside kept; }; __pragma(pack(pop))
_Static_assert(__builtin_offsetof(struct packed, i) == 1 && __builtin_offsetof(struct packed, kept) == 16, "");

enum always_int { BIG = 0xffffffff };
_Static_assert(sizeof(enum always_int) == 4 && BIG < 0, "");

_inline int __cdecl defined(void) { return 1; }
__declspec("SAL_pre") __declspec(dllimport noreturn) void __stdcall leave(void (__fastcall *callback)(int));

typedef __unaligned long loose;
struct holds_loose { char c; loose l[2]; _Alignas(loose) char d; int *__unaligned p; };
_Static_assert(_Alignof(loose) == 1 && __alignof(loose[2]) == 1 && _Alignof(int *__unaligned) == 1, "");
_Static_assert(__builtin_offsetof(struct holds_loose, l) == 4 && __builtin_offsetof(struct holds_loose, d) == 12, "");
