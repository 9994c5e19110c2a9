// Integer constant expressions: literals, conversions and operators.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu x86_64-pc-windows-msvc i686-pc-windows-msvc
// gcc: x86_64-unknown-linux-gnu i686-unknown-linux-gnu powerpc64-unknown-linux-gnu

_Static_assert(0b101 == 5 && 010 == 8 && 0x10 == 16, "");
_Static_assert(sizeof(0x80000000) == 4 && sizeof(2147483648) == 8 && sizeof(1ll) == 8, "");
_Static_assert(!(-1 < 1u) && (-1L < 1u) == (sizeof(long) == 8), "");
_Static_assert(-7 / 2 == -3 && -7 % 3 == -1 && -8 >> 1 == -4 && ~0u == 4294967295, "");
_Static_assert((unsigned char)300 == 44 && (_Bool)4 == 1 && (short)65540 == 4, "");
_Static_assert((0 ?: 4) == 4 && (1 ? 2 : 1 / 0) == 2 && !(0 && 1 / 0), "");
_Static_assert('a' == 97 && '\n' == 10 && '\x41' == 65 && '\101' == 65 && 'ab' == 0x6162 && L'a' == 97, "");
_Static_assert(sizeof "ab" "c" == 4 && sizeof(u8"é") == 3 && sizeof(u"\U0001F600") == 6 && sizeof(U"ab") == 12, "");
_Static_assert((int)2.9 == 2 && (int)1e2 == 100 && (int)0x1.8p1 == 3 && (int)3.9L == 3, "");
_Static_assert(sizeof(1.0f) == 4 && sizeof(1.0i) == 16 && sizeof(2.0fi) == 8, "");
_Static_assert(__builtin_popcount(255) == 8 && __builtin_ctz(8) == 3 && __builtin_parity(7) == 1, "");
_Static_assert(__builtin_bswap16(0x1234) == 0x3412 && __builtin_strlen("abc") == 3, "");
_Static_assert(__builtin_choose_expr(0, 1, 2) == 2 && __builtin_types_compatible_p(const int, int), "");
