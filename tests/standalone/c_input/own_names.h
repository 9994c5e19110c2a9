// Headers that declare for themselves what others have built in.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu
// gcc: x86_64-unknown-linux-gnu i686-unknown-linux-gnu powerpc64-unknown-linux-gnu

typedef long long __int64;
typedef int bool;
typedef unsigned char uint32_t;
enum { false, true, INT_MAX = 7 };
struct words { __int64 a; bool b; int alignas, static_assert, constexpr, vector; };
_Static_assert(sizeof(__int64) == 8 && sizeof(bool) == 4 && sizeof(uint32_t) == 1 && INT_MAX == 7, "");
