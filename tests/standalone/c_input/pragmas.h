// `#pragma pack` in all its forms.
// clang: x86_64-unknown-linux-gnu i686-unknown-linux-gnu armv7-unknown-linux-gnueabihf powerpc64-unknown-linux-gnu x86_64-pc-windows-msvc i686-pc-windows-msvc
// gcc: x86_64-unknown-linux-gnu i686-unknown-linux-gnu powerpc64-unknown-linux-gnu

#pragma pack(push, outer, 1)
struct one { char c; int i; };
#pragma pack(push, 2)
struct two { char c; int i; };
#pragma pack(pop, outer)
struct restored { char c; int i; };
_Static_assert(sizeof(struct one) == 5 && sizeof(struct two) == 6 && sizeof(struct restored) == 8, "");

_Pragma("pack(1)") struct operated { char c; int i; }; _Pragma("pack()")
struct reset { char c; int i; };
_Static_assert(sizeof(struct operated) == 5 && sizeof(struct reset) == 8, "");

#pragma GCC diagnostic push
#ident "skipped"
# 100 "elsewhere.h"
static void body(void) {
#pragma pack(2)
}
struct after_body { char c; int i; };
_Static_assert(sizeof(struct after_body) == 6, "");

// Nothing in a skipped body hides a pragma, and no literal or comment there counts as a bracket.
static int busy(int big) <% big += L'}' + sizeof "}" /* } */ + big<:"}":>; // }
    big -= 1.5e+1; _Pragma("pack(1)") return big; %>
struct after_busy { char c; int i; };
_Static_assert(sizeof(struct after_busy) == 5, "");
