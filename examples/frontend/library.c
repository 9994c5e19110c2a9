/* The C side, for GCC to build. It is called by the frontend's code, and calls it back. */

#include <stdio.h>

struct __attribute__((packed)) sample {
    unsigned char channel : 3;
    int level : 18;
    int remainder : 6;
    short time;
};

struct summary {
    double total;
    int count;
};

struct summary accumulate(struct summary summary, struct sample sample) {
    return (struct summary){summary.total + sample.level * 0.5, summary.count + 1};
}

void report(struct sample (*divide)(struct sample, int), struct summary (*add_twice)(struct summary, struct sample)) {
    struct sample sample = divide((struct sample){.channel = 5, .level = -100003, .time = 1999}, 10);
    printf("channel %d, level %d, remainder %d, time %d\n", sample.channel, sample.level, sample.remainder, sample.time);
    struct summary summary = add_twice((struct summary){0.25, 40}, sample);
    printf("total %.2f, count %d\n", summary.total, summary.count);
}
