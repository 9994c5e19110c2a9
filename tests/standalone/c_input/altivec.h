// AltiVec's keywords, which clang's preprocessor leaves as they are.
// clang: powerpc64le-unknown-linux-gnu

struct vectors { char c; vector float f; __vector __bool int b; vector pixel p; vector unsigned char bytes[2]; };
_Static_assert(sizeof(struct vectors) == 96 && sizeof(((struct vectors *)0)->p[0]) == 2, "");
