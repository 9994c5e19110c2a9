// The types of expressions, as `sizeof`, `typeof` and `_Generic` see them.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu x86_64-pc-windows-msvc i686-pc-windows-msvc
// gcc: x86_64-unknown-linux-gnu i686-unknown-linux-gnu powerpc64-unknown-linux-gnu

int x;
_Complex double z;
int f(int);
_Static_assert(sizeof(x = 1) == 4 && sizeof(x += 1LL) == 4 && sizeof(x <<= 1) == 4 && sizeof(++x) == 4 && sizeof(x--) == 4, "");
_Static_assert(sizeof(__real__ z) == 8 && sizeof(f(1)) == 4 && sizeof(1 ? (char)1 : 1.0) == 8, "");
_Static_assert(_Generic(1L, long: 1, default: 0) && _Generic("a", char *: 1, default: 0), "");

// Linux's test for a constant: only a null pointer constant yields to the other operand's type.
_Static_assert(sizeof(*(8 ? (void *)((long)3 * 0l) : (int *)8)) == 4, "");
_Static_assert(sizeof(*(8 ? (void *)((long)x * 0l) : (int *)8)) == 1, "");

struct { long long narrow : 3, word : 32; } bits;
_Static_assert(sizeof(bits.narrow + 0) == 4 && sizeof(bits.word + 0) == 4, "");

typedef int four __attribute__((vector_size(16)));
four lanes;
_Static_assert(sizeof(lanes + lanes) == 16 && sizeof(lanes < lanes) == 16 && sizeof(lanes[0]) == 4, "");

struct typed { typeof(int[3]) a; __typeof__("abc") b; typeof(((struct { short s; } *)0)->s) c; };
_Static_assert(sizeof(struct typed) == 20 && __builtin_offsetof(struct typed, c) == 16, "");

struct outer { char c; int b[4]; struct { int x, y; } n[3]; };
_Static_assert(__builtin_offsetof(struct outer, n[2].y) == 40, "");
_Static_assert((unsigned long long)&((struct outer *)0)->b[1] == 8, "");

int roomy __attribute__((aligned(32)));
extern int roomy;
_Static_assert(__alignof__(roomy) == 32, "");

__auto_type inferred = 1LL;
_Static_assert(sizeof inferred == 8, "");
