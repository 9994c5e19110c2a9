/* The fixed half of the programs that access_runs.rs generates. */
#if defined FREESTANDING
#if defined __SIZEOF_INT128__
#define WIDE_INT __int128
#else
#define WIDE_INT _BitInt(128)
#endif
typedef __SIZE_TYPE__ size_t;
typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
typedef __UINT64_TYPE__ uint64_t;
#define NULL ((void *)0)

void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);
long write(int, const void *, size_t);

static int memcmp(const void *first, const void *second, size_t size) {
    while (size && ((const char *)first)[size - 1] == ((const char *)second)[size - 1])
        size--;
    return size != 0;
}

static void puts(const char *line) {
    while (*line)
        write(1, line++, 1);
    write(1, "\n", 1);
}
#else
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#endif

typedef void accessor(void *object, void *value, const intptr_t *indices);

char symbol[8];
long failures, checks;

void expect(int holds, const char *what, const char *name) {
    checks++;
    if (!holds && failures++ < 10)
        puts(name), puts(what);
}

uint64_t next_random(void) {
    static uint64_t state = 88172645463325252u;
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}

/* An object as near to an unmapped page as its alignment allows, and if `is_odd`, aligned no better than it must be. */
unsigned char *room(int which, size_t size, size_t align, int is_odd) {
#if defined FREESTANDING
    static unsigned char spaces[2][1536], *ends[2] = {spaces[1], spaces[2]};
#else
    enum { SPACE = 1 << 16 };
    static unsigned char *ends[2];
    if (!ends[which]) {
        ends[which] = (unsigned char *)mmap(NULL, 2 * SPACE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + SPACE;
        mprotect(ends[which], SPACE, PROT_NONE);
    }
#endif
    uintptr_t start = ((uintptr_t)ends[which] - size) & -align;
    return (unsigned char *)(is_odd && !(start & align) ? start - align : start);
}

/* A scalar of a C record, with the compiler's code for it and ours. */
struct leaf {
    const char *name;
    size_t size, align, value_size;
    void (*make)(void *value), (*c_get)(void *object, void *value), (*c_set)(void *object, void *value), (*mark)(void *object);
    accessor *get, *set, *copy, *move;
    intptr_t indices[12];
};

void check_leaf(const struct leaf *leaf) {
    for (int round = 0; round < 4; round++) {
        unsigned char *ours = room(0, leaf->size, leaf->align, round & 1), *theirs = room(1, leaf->size, leaf->align, round & 1);
        static unsigned char before[1024], mask[1024];
        _Alignas(64) unsigned char value[64] = {0}, expected[64] = {0}, actual[64] = {0};
        memset(theirs, 0, leaf->size);
        leaf->mark(theirs);
        memcpy(mask, theirs, leaf->size);
        for (size_t i = 0; i < leaf->size; i++)
            before[i] = ours[i] = theirs[i] = (unsigned char)next_random();
        leaf->make(value);

        leaf->c_set(theirs, value);
        leaf->c_get(theirs, expected);
        leaf->get(theirs, actual, leaf->indices);
        expect(!memcmp(expected, actual, leaf->value_size), "we read another value", leaf->name);

        leaf->set(ours, value, leaf->indices);
        leaf->c_get(ours, actual);
        expect(!memcmp(expected, actual, leaf->value_size), "we wrote another value", leaf->name);
        for (size_t i = 0; i < leaf->size; i++)
            expect(!((ours[i] ^ before[i]) & ~mask[i]), "we changed another bit", leaf->name);

        memcpy(ours, before, leaf->size);
        (round & 2 ? leaf->copy : leaf->move)(ours, theirs, NULL);
        leaf->c_get(ours, actual);
        expect(!memcmp(expected, actual, leaf->value_size), "a copy of the record lost it", leaf->name);
    }
}

/* One access to a record with explicit positions, with what the byte-buffer reader and writer made of it. */
struct trial {
    const char *name;
    size_t size, align, value_size;
    const char *before, *after, *value, *value_mask, *object_mask;
    accessor *get, *set;
    const void *constant;
    const char *alone;
    intptr_t indices[12];
};

void check_trial(const struct trial *trial) {
    for (int round = 0; round < 2; round++) {
        unsigned char *object = room(0, trial->size, trial->align, round);
        _Alignas(64) unsigned char value[1024] = {0};
        memcpy(object, trial->after, trial->size);
        trial->get(object, value, trial->indices);
        for (size_t i = 0; i < trial->value_size; i++)
            expect(!((value[i] ^ trial->value[i]) & trial->value_mask[i] & 0xff), "we read another value", trial->name);
        memcpy(object, trial->before, trial->size);
        memcpy(value, trial->value, trial->value_size);
        trial->set(object, value, trial->indices);
        for (size_t i = 0; i < trial->size; i++)
            expect(!((object[i] ^ trial->after[i]) & trial->object_mask[i] & 0xff), "we wrote other bits", trial->name);
    }
    expect(!memcmp(trial->constant, trial->alone, trial->size), "the constant has other bits", trial->name);
}

void run_all(void);

int main(void) {
    run_all();
    if (!failures && checks > 100)
        puts("ok");
    return 0;
}
