// Names that pasted text may use without an include.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu x86_64-pc-windows-msvc i686-pc-windows-msvc
// gcc: x86_64-unknown-linux-gnu i686-unknown-linux-gnu
// flags: -ffreestanding -include stdint.h -include stddef.h -include stdbool.h -include limits.h

struct fixed { uint8_t a; int16_t b; uint32_t c; bool d; int_least16_t e; };
_Static_assert(sizeof(struct fixed) == 12 && offsetof(struct fixed, c) == 4, "");
_Static_assert(sizeof(size_t) == sizeof(void *) && sizeof(uintptr_t) == __SIZEOF_POINTER__ && sizeof(intmax_t) == 8, "");
_Static_assert(sizeof(__SIZE_TYPE__) == __SIZEOF_SIZE_T__ && sizeof(long) == __SIZEOF_LONG__ && sizeof(wchar_t) == __SIZEOF_WCHAR_T__, "");
_Static_assert(CHAR_BIT == 8 && INT_MAX == 2147483647 && INT_MIN + INT_MAX == -1 && __SHRT_MAX__ == 32767, "");
_Static_assert(UINT8_MAX == 255 && sizeof(UINT8_MAX) == 4 && UINT32_MAX + 1 == 0 && INT64_MIN < 0, "");
_Static_assert(SIZE_MAX == (size_t)-1 && ULONG_MAX == -1ul && (CHAR_MIN < 0) == ((char)-1 < 0), "");
_Static_assert(UINT64_C(1) << 40 == 1099511627776 && sizeof(INT8_C(1)) == 4, "");
