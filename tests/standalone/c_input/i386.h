// i386's two alignments for eight-byte types.
// clang: i686-unknown-linux-gnu
// gcc: i686-unknown-linux-gnu

_Static_assert(_Alignof(double) == 4 && __alignof__(double) == 8 && __alignof__(long long[2]) == 8, "");
struct holder { char c; long long a; } holder;
_Static_assert(__alignof__(struct holder) == 4 && __alignof__(holder.a) == 4, "");
