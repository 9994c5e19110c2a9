/* Inline functions whose wrappers are hard to write, and some that can have none. */
#include <stdarg.h>

typedef struct { int value; } handle[1];

static inline int twice(int x) { return 2 * x; }
static inline int (*choose(void))(int) { return twice; }
static inline int last(int n, int grid[n][n]) { return grid[n - 1][n - 1]; }
static inline int held_by(handle h) { return h->value; }
static inline int next(va_list list) { return va_arg(list, int); }
static inline enum { NO, YES } answer() { return YES; }
static inline void nothing(void) {}
static inline __attribute__((ms_abi)) int windows(int x) { return 2 * x; }
static inline __attribute__((deprecated)) int outdated(void) { return 0; }
extern inline __attribute__((gnu_inline, always_inline)) int forced(void) { return 1; }
#define twice(x) a_macro_in_the_way

static inline int variadic(int count, ...) { return count; }
static inline int old_style(a, b) int a, b; { return a + b; }
static inline __attribute__((always_inline, target("avx2"))) int needs_avx2(void) { return 0; }
static inline struct { int a; } nameless(void) { return (__typeof__(nameless())){0}; }
