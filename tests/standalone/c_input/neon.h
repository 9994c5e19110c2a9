// The types that AArch64's compilers predeclare.
// clang: aarch64-unknown-linux-gnu
// gcc: aarch64-unknown-linux-gnu

typedef __SVInt8_t sizeless;
sizeless *elsewhere(void);
struct vectors { __Int8x8_t a; __Float32x4_t b; __Poly64x2_t c; };
_Static_assert(sizeof(struct vectors) == 48, "");
