// What GCC makes of the text that clang_readings.h has too.
// gcc: x86_64-unknown-linux-gnu

struct __attribute__((packed)) declared;
struct declared { char c; int i; };
enum __attribute__((packed)) forward;
enum forward { FORWARD };
_Static_assert(sizeof(struct declared) == 8 && sizeof(enum forward) == 4, "");

typedef int twice __attribute__((aligned(16), aligned(4)));
typedef float first __attribute__((aligned(1), vector_size(16)));
struct __attribute__((aligned(16))) both_ends { char c; } __attribute__((aligned(4)));
_Static_assert(_Alignof(twice) == 4 && _Alignof(first) == 16 && sizeof(struct both_ends) == 4, "");

struct after_star { char c; int *__attribute__((packed)) p; };
struct in_parentheses { char c; int (__attribute__((aligned(16))) *p); };
struct on_array { char c; int a[2] [[gnu::aligned(16)]]; };
_Static_assert(sizeof(struct after_star) == 16 && sizeof(struct in_parentheses) == 16, "");
_Static_assert(__builtin_offsetof(struct on_array, a) == 16, "");

typedef const int constant __attribute__((aligned(2)));
typedef int flexible[] __attribute__((aligned(16)));
struct of_constants { char c; constant a[2]; };
struct with_flexible { char c; flexible a; };
_Static_assert(__builtin_offsetof(struct of_constants, a) == 4 && __builtin_offsetof(struct with_flexible, a) == 4, "");

typedef float wide __attribute__((vector_size(32)));
typedef int extended __attribute__((ext_vector_type(4)));
_Static_assert(_Alignof(wide) == 16 && __alignof__(wide) == 32 && sizeof(extended) == 4, "");

#pragma pack(push, 1)
#pragma pack(push, 2)
#pragma pack(pop, missing)
struct popped { char c; int i; };
#pragma pack()
#pragma pack(1);
struct semicolon { char c; int i; };
#pragma pack()
#pragma ms_struct on
struct microsoft { char c : 1; int i : 1; };
_Static_assert(sizeof(struct popped) == 5 && sizeof(struct semicolon) == 5 && sizeof(struct microsoft) == 4, "");
