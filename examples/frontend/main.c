/* The program that the frontend's module is linked into. */

#include "library.c"

struct sample divide(struct sample, int);
struct summary add_twice(struct summary, struct sample);

int main(void) {
    report(divide, add_twice);
}
