// GNU's attributes, wherever they can stand.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu
// gcc: x86_64-unknown-linux-gnu i686-unknown-linux-gnu powerpc64-unknown-linux-gnu

struct __attribute__((packed)) front { char c; int i; };
struct back { char c; int i; } __attribute__((__packed__));
__attribute__((packed)) struct too_early { char c; int i; };
_Static_assert(sizeof(struct front) == 5 && sizeof(struct back) == 5, "");
_Static_assert(sizeof(struct too_early) == 8, "");

struct members { char c; __attribute__((packed)) int a, b; int d __attribute__((aligned(16), aligned(4))); };
_Static_assert(__builtin_offsetof(struct members, b) == 5 && __builtin_offsetof(struct members, d) == 16, "");

typedef int strict __attribute__((aligned(16)));
typedef strict loose __attribute__((aligned(2)));
typedef int strict __attribute__((aligned(8)));
_Static_assert(_Alignof(strict) == 16 && _Alignof(loose) == 2, "");

struct specified { char c; _Alignas(0) int a; _Alignas(8) _Alignas(int) char b; };
_Static_assert(__builtin_offsetof(struct specified, a) == 4 && __builtin_offsetof(struct specified, b) == 8, "");

typedef int byte __attribute__((mode(QI))), word __attribute__((__mode__(__word__)));
typedef float wider __attribute__((mode(DF)));
typedef float unaligned __attribute__((vector_size(16), aligned(1)));
_Static_assert(sizeof(byte) == 1 && sizeof(word) == sizeof(void *) && sizeof(wider) == 8, "");
_Static_assert(sizeof(unaligned) == 16 && _Alignof(unaligned) == 1, "");

[[]];
struct [[gnu::packed]] scoped { char c; int i; [[gnu::aligned(8)]] int a; int b [[gnu::aligned(16)]]; };
struct [[clang::packed]] wrong_scope { char c; int i; };
_Static_assert(__builtin_offsetof(struct scoped, a) == 8 && __builtin_offsetof(struct scoped, b) == 16, "");
_Static_assert(sizeof(struct wrong_scope) == 8, "");
