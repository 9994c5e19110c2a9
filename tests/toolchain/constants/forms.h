/* Each `yes_` is a constant, which must be the compiler's. No `no_` is one. */
struct point { short x, y; };
struct mixed { char tag; int bits : 5, : 3; unsigned wide : 20; union { float real; char text[6]; }; const char *name; };
enum color { RED, GREEN = 5, BLUE, yes_negative = -2 };
enum { yes_large = 0x80000000u, yes_self };
enum { yes_hidden = 4 };
typedef void (*destructor)(void *);
typedef unsigned char byte;
extern int counter, table[8];
extern _Thread_local int own;
int function(int);

#define PASTE(a, b) a##b
#define QUOTE(text) #text
#define QUOTED(text) QUOTE(text)
#define SECOND(a, b, ...) b

#define yes_self yes_self
#define yes_hidden (yes_hidden - 1)
#define yes_decimal 2147483648
#define yes_hexadecimal 0x80000000
#define yes_least (-9223372036854775807LL - 1)
#define yes_past_long_long 18446744073709551615
#define yes_binary 0b101u
#define yes_pasted PASTE(12, UL)
#define yes_chosen SECOND(x, 1 << 31, y, z)
#define yes_later (yes_defined_later + 1)
#define yes_defined_later BLUE
#define yes_narrow ((byte)-1)
#define yes_truth ((_Bool)0.25)
#define yes_enum ((enum color)5)
#define yes_size sizeof(struct mixed)
#define yes_size_of_new_type sizeof(struct { int : -!!0; char c[3]; })
#define yes_offset ((unsigned long long)&((struct point *)0)->y)
#define yes_unevaluated (0 && counter)
#define yes_generic _Generic(1.0f, float: 'f', default: 0)
#define yes_swapped (__builtin_constant_p(1) ? __builtin_bswap16(0x1234) : function(1))
#ifdef __SIZEOF_INT128__
#define yes_wide (~(unsigned __int128)0 / 3)
#define yes_widest (~(unsigned __int128)0)
#define yes_wide_negative (-((__int128)1 << 100))
#define yes_wide_real ((float)~(unsigned __int128)0 / 2)
#define yes_wide_whole ((unsigned __int128)3e38)
#endif

#define yes_character 'a'
#define yes_high_character '\377'
#define yes_characters 'RIFF'
#define yes_wide_character L'é'
#define yes_utf16_character u'\xffff'
#define yes_string "one" "\ttwo\0" QUOTED(yes_binary)
#define yes_empty_string ("")
#define yes_not_utf8 "\x89PNG"
#define yes_utf8 u8"é"
#define yes_wide_string L"é" "😀"
#define yes_utf16 u"😀\xd800"
#define yes_utf32 U"😀"
#define yes_string_pointer ((const char *)"text")
#define yes_inside_string ("text" + 2)
#define yes_bytes_pointer ((const byte *)"text")
#define yes_wide_pointer (&L"text"[0])
#define yes_letter "text"[1]

#define yes_float 0.1f
#define yes_double_rounding 1.00000005960464477539062500000000000000000001f
#define yes_negative_zero (-0.0)
#define yes_subnormal 4.9406564584124654e-324
#define yes_pi 3.141592653589793238462643383279502884L
#define yes_hexadecimal_float 0x1.fffffffffffffffep+3L
#define yes_largest __LDBL_MAX__
#define yes_smallest __LDBL_DENORM_MIN__
#define yes_largest_double __DBL_MAX__
#define yes_third (1.0 / 3)
#define yes_truncated ((int)-2.9L)
#define yes_infinity (-__builtin_huge_vall())
#define yes_overflow 1e39f
#define yes_nan __builtin_nanf("")
#define yes_payload (-__builtin_nan("0x123"))
#define yes_signalling __builtin_nans("")
#define yes_signalling_long __builtin_nansl("5")
#define yes_sign __builtin_copysign(2.0, -0.0)
#define yes_imaginary (__extension__ 1.0iF)
#define yes_complex (1.5 - 2.0 * yes_imaginary)
#define yes_built __builtin_complex(1.0f, -0.0f)
#define yes_part (__imag__ yes_complex)
#ifdef __FLT16_MAX__
#define yes_half 0.1f16
#endif
#if defined __FLT32X_MAX__ && defined __FLT64_MAX__
#define yes_interchange (-1.5f32 * 2.0f)
#define yes_extended (1.5f32x + 1.0)
#endif

#define yes_transient ((destructor)-1)
#define yes_null ((void *)0)
#define yes_opaque ((struct opaque *)8)
#define yes_stepped ((struct point *)16 + 2)
#define yes_widened ((long long)(char *)-1)
#define yes_address (&table[3])
#define yes_before ((char *)&counter - 1)
#define yes_callback (&function)
#define yes_distance (&table[5] - &table[1])
#define yes_literal ((struct point){.y = 2})

static const int yes_integer = {3};
static const double yes_real = yes_integer / 2.0;
static const long yes_from_real = yes_real * 3;
static const char yes_text[] = "abc", yes_padded[8] = {"abc"}, yes_unterminated[3] = "abc";
static const char yes_letters[] = {'a', 0}, yes_rows[][4] = {"ab", {"c"}, 'd'};
static const char *const yes_name = "name";
static const struct point yes_origin = {1, -1}, yes_line[] = {1, 2, 3, [3].y = 4, 5};
static const struct point yes_copy = yes_origin;
static const struct mixed yes_mixed = {'m', -3, 0xfffff, 1.5, "mixed"};
static const struct mixed yes_designated = {.name = "text" + 1, .real = 2, .text = "abc", .bits = 17};
static const int yes_range[2][4] = {[0 ... 1][1 ... 2] = 7, 8};
static const struct { int (*call)(int); const void *data[2]; } yes_table[] = {{function, {&counter, (const int[]){1, 2}}}, {0}};
static const union { char small; long long large; } yes_union = {.large = -1, .small = 1};
static const float __attribute__((vector_size(16))) yes_vector = {1, 2};
static const _Complex double yes_pair = 2;
#define yes_member (yes_line[1].x + yes_mixed.bits)
#define yes_object yes_origin

#define no_empty
#define no_type unsigned long
#define no_keyword extern
#define no_list 1, 2
#define no_braces {1, 2}
#define no_variable counter
#define no_array table
#define no_function function
#define no_call function(1)
#define no_effect (function(1), 2)
#define no_assignment (counter = 1)
#define no_thread_local (&own)
#define no_memory (*(volatile int *)0x1000)
#define no_undeclared (missing + 1)
#define no_recursion (no_recursion + 1)
#define no_line __LINE__
#define no_division (1 / 0)
#define no_shift (1 << 40)
#define no_fit ((int)1e30)
#define no_pointer_bits ((char *)1 | 2)
#define no_void ((void)0)
#define no_definition ((struct fresh { int a; } *)0)
#define no_arguments(x) 1
static int no_mutable = 1;
static const char *no_mutable_pointer = "text";
static const volatile int no_volatile = 1;
extern const int no_external;
