// Declarators, and the scopes of names.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu x86_64-pc-windows-msvc i686-pc-windows-msvc
// gcc: x86_64-unknown-linux-gnu i686-unknown-linux-gnu powerpc64-unknown-linux-gnu

struct knots { int (*a[3])(int (*)[4], ...); int (*(*b)(void))[3]; char (c)[2], ((d)); };
_Static_assert(__builtin_offsetof(struct knots, d) == 4 * sizeof(void *) + 2, "");

typedef int T;
struct reuse { T T; long int unsigned long odd_order; };
void shadows(int T), keeps(int (T));
void variable(int n, int a[n][n], int b[static 3], int c[const], int d[*], int e[n = 1]);
int typedef late;
_Static_assert(sizeof(late) == 4, "");

int old_style(a, b) struct old { int z; } *a; char *b; { return 1; }
int labelled(void) __asm__("other" "name") __attribute__((nothrow));
__asm__("");

void scoped(struct inner { char c; } *p, union kind *q, enum { LOCAL } e);
struct inner { int i[2]; };
struct kind { int i; };
enum { LOCAL = 5 };
_Static_assert(sizeof(struct inner) == 8 && sizeof(struct kind) == 4 && LOCAL == 5, "");

struct digraphs <% int a<:2:>; %>;
_Static_assert(sizeof(struct digraphs) == 8, "");
