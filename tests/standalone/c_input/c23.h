// C23's keywords, and clang's types.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu
// flags: -std=gnu23

constexpr int COUNT = 4;
constexpr auto WIDE = 4LL;
struct modern { alignas(16) bool b; typeof_unqual(const int) a[COUNT]; unsigned _BitInt(24) odd; };
static_assert(alignof(struct modern) == 16 && sizeof(struct modern) == 32);
static_assert(sizeof WIDE == 8 && 1'000 == 1000 && true && sizeof(3wb) == 1);

enum small : unsigned char { LAST = 255 };
enum opaque : long long;
static_assert(sizeof(LAST) == 1 && sizeof(enum opaque) == 8);

int seven[7];
static_assert(_Countof(seven) == 7 && _Generic(int, int: 1, default: 0));
[[nodiscard]] int only_variadic(...);
