// The types of enums and of their constants.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu
// gcc: x86_64-unknown-linux-gnu i686-unknown-linux-gnu powerpc64-unknown-linux-gnu

enum plain { A, B = 5, C, D = C * 2 };
_Static_assert(sizeof(enum plain) == 4 && D == 12 && (enum plain)-1 > 0, "");
enum negative { E = -1 };
_Static_assert((enum negative)-1 < 0, "");
enum mixed { F = 0xffffffff, G = -1 };
_Static_assert(sizeof(enum mixed) == 8, "");
enum wide { H = 1ull << 40, I = sizeof(H), J = 1, K = sizeof(J) };
_Static_assert(I == 8 && K == 4, "");

enum __attribute__((packed)) before { L = 256 };
enum after { M = -129 } __attribute__((packed));
typedef enum { N } __attribute__((packed)) tiny;
enum moded { O } __attribute__((mode(QI)));
_Static_assert(sizeof(enum before) == 2 && sizeof(enum after) == 2 && sizeof(tiny) == 1 && sizeof(enum moded) == 1, "");
