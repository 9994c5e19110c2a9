// clang: x86_64-unknown-linux-gnu
// gcc: x86_64-unknown-linux-gnu
// A backslash joins two lines before anything else is read, even with spaces after it.

#pragma pa\
ck(1)
str\
uct a { char c; i\  
nt i; };
#\
pragma pack()
_Static_assert(sizeof(struct a) == 5, "");

struct b {
    char c[1\
6]; // \ 
    int hidden;
    /\
* int also; *\
/
} __attri\
bute__((al\
igned(1 <\
< 5)));
_Static_assert(sizeof(struct b) == 32 && sizeof(((struct b *)0)->c) == 16, "");
struct c { char c; // \ 
    int hidden;
};
_Static_assert(sizeof(struct c) == 1 && sizeof("a\\
n") == 3, "");
