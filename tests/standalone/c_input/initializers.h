// Arrays that take their size from an initialiser. Function bodies are skipped.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu x86_64-pc-windows-msvc i686-pc-windows-msvc
// gcc: x86_64-unknown-linux-gnu i686-unknown-linux-gnu powerpc64-unknown-linux-gnu

int plain[] = {1, 2, 3,}, designated[] = {[5] = 1, 2, [1] = 3}, range[] = {[0 ... 9] = 1};
_Static_assert(sizeof plain == 12 && sizeof designated == 28 && sizeof range == 40, "");

int rows[][2] = {{1, 2}, {3}, {5}}, elided[][2] = {1, 2, 3, 4, 5};
_Static_assert(sizeof rows == 24 && sizeof elided == 24, "");

struct point { int x, y; } points[] = {{1, 2}, [3].y = 4, [1] = {.x = 1}};
_Static_assert(sizeof points / sizeof points[0] == 4, "");

const char *names[] = {"a", "b"};
char text[] = "abc", braced[] = {"abc"}, table[][4] = {"a", "b", "c"};
_Static_assert(sizeof names == 2 * sizeof(char *) && sizeof text == 4 && sizeof braced == 4 && sizeof table == 12, "");
_Static_assert(sizeof((short[]){1, 2, 3}) == 6, "");

extern int sized[4];
int sized[] = {1};
extern int sized[];
_Static_assert(sizeof sized == 16, "");

static inline int body(void) { struct local { char c; }; return '}' + "}"[0]; }
struct local { int i; };
_Static_assert(sizeof(struct local) == 4, "");
