/* The shapes that C libraries pass, each where it takes a path of its own through some target's glue. */

struct two_chars { char a, b; };
struct three_chars { char c[3]; };
struct seven_chars { char c[7]; };
struct eleven_chars { char c[11]; };
struct five_shorts { short s[5]; };
struct odd_block { char c[67]; };
struct point { float x, y; };
struct triple { float x, y, z; };
struct rectangle { double x, y, width, height; };
struct tagged { int tag; double value; };
struct weighted { float weight; char id; };
struct slice { const char *start; unsigned long length; };
struct flags { unsigned low : 3, high : 9; _Bool is_set : 1; };
struct __attribute__((packed)) wire { char kind; int length; };
struct extended { long double value; };
struct big { long long words[9]; };
union number { int integer; float real; char bytes[6]; };
enum colour { RED, GREEN };

void nothing(void);
_Bool narrow(signed char, unsigned char, short, unsigned short, _Bool, enum colour, unsigned, int, char, short);
signed char signed_result(void);
unsigned short unsigned_result(void);
unsigned word_result(float, double, long double, long long, void *);
struct two_chars two(struct two_chars, struct three_chars);
struct three_chars three(struct seven_chars, struct eleven_chars, struct five_shorts);
struct seven_chars seven(int, struct odd_block, int);
struct eleven_chars eleven(struct wire, struct flags, union number);
struct odd_block block(struct big, struct odd_block);
struct point scale(struct point, float);
struct triple cross(struct triple, struct triple, struct triple, struct triple, struct triple);
struct rectangle intersect(struct rectangle, struct rectangle, struct rectangle, double);
struct tagged late(long, long, long, long, long, struct slice, struct tagged, long);
struct weighted heavier(struct weighted, struct weighted);
struct extended widest(int, struct extended, long double);
union number either(union number);
_Complex float complex_single(int, _Complex float, float);
_Complex double complex_double(int, _Complex double, _Complex long double);

int only_named(const char *, ...);
int promoted(const char *, ...);
typedef void promoted_extra(char, float, unsigned short, _Bool, double, long long, void *, long double, enum colour);
struct big records(double, int, ...);
typedef void records_extra(struct two_chars, struct three_chars, struct point, struct tagged, struct eleven_chars,
                           struct triple, struct rectangle, struct odd_block, struct wire, struct extended, union number);
void spilled(int, ...);
typedef void spilled_extra(double, long long, double, int, long long, struct tagged, double, double, struct slice, double,
                           struct rectangle, long long, double, double, int, double, struct point, _Complex double, int);
