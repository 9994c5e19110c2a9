/* Types that have one layout on ARM32, RISC-V 32 and wasm32, and that each of them passes in its own way. */

struct two_chars { signed char a, b; };
struct three_chars { unsigned char c[3]; };
struct wrapped { double value; };
struct point { float x, y; };
struct rectangle { double x, y, width, height; };
struct tagged { int tag; double value; };
struct weighted { float weight; short id; };
struct slice { const char *start; unsigned length; };
struct flags { unsigned low : 3, middle : 13, high : 8; _Bool is_set : 1; };
struct __attribute__((packed)) wire { signed char kind; unsigned length : 20, more : 12; };
struct nested { struct point from; struct point to; };
struct big { long long words[9]; };
struct empty {};
union number { int integer; float real; unsigned char bytes[6]; };
typedef float floats __attribute__((vector_size(16)));
typedef signed char chars __attribute__((vector_size(2)));

_Bool narrow(signed char, unsigned char, short, unsigned short, _Bool, int, unsigned, long long);
struct two_chars two(struct two_chars, struct three_chars);
struct wrapped single(int, struct wrapped, struct empty);
struct point scale(struct point, float);
struct rectangle intersect(struct rectangle, struct rectangle, struct nested);
struct tagged late(int, struct tagged, struct slice, struct weighted);
struct flags bits(struct flags, struct wire);
struct big large(struct big, ...);
struct empty nothing(union number);
union number either(void);
_Complex float complex_single(_Complex float, _Complex double, _Complex int);
floats vectors(floats, chars);
