/* The other half of whole.c. */

#include <stdio.h>

struct pair { double a; int b; };
struct node { struct node *next; float weight; double ratio; char name[3]; int *last; };

extern char flag;
extern struct node ring;
struct node fixed(void);
int say(const char *format, ...);

int main(void) {
    int b = say("%d %g %s %d %g %d, ", (struct pair){0.25, 7}, flag, ring.next->weight, ring.name, *ring.last, ring.ratio, 9);
    printf("%d %g", b, fixed().weight);
}
