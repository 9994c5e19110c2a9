/* Runs each call of a generated program in every direction, and prints what went wrong. It needs only four system
 * calls, so that it also runs where there is no C library. */

typedef __SIZE_TYPE__ size_t;
typedef void (*function)(void);

/* The stub and our functions over pointers take no registers from `-mregparm`. */
#if defined __i386__
#define ON_STACK __attribute__((regparm(0)))
#else
#define ON_STACK
#endif

long read(int, void *, size_t);
long write(int, const void *, size_t);
int mprotect(void *, size_t, int);

/* A result or an argument: its bytes, and which of their bits hold data. */
struct value {
    size_t size, align;
    const char *bytes, *data;
};

/* Bytes of the machine state or of the stack. Without `bytes`, they are the address of a value at this alignment. */
struct patch {
    int is_on_stack;
    size_t at, size;
    const char *bytes, *data;
    int value;
    size_t align;
};

/* A call as its placement has it. Each list ends in a patch of no size. */
struct placed {
    const struct patch *before, *after;
    size_t stack_size, stack_align, bias, callee_pops;
    /* All the data of the result is in some location. */
    int is_complete;
};

/* What the stub loads before its call, and stores after it. */
struct machine {
    _Alignas(8) function callee;
    _Alignas(8) char *stack_pointer;
    _Alignas(64) char registers[1024];
};

struct call {
    /* The result, then the named arguments, then those for `...`. */
    const struct value *values;
    int count, named;
    void (*their_caller)(function callee);
    function their_callee;
    /* These take a pointer for each value. */
    function our_caller, our_loop;
    function our_callee;
    /* This takes a pointer to a list, and one for each argument for `...`. */
    function our_fetch;
    const struct placed *placed;
};

/* The control comes first, or it could pass on values that a sound run had left in registers and on the stack. */
enum { THEIRS_TO_THEIRS, OURS_TO_THEIRS, THEIRS_TO_OURS, OURS_TO_OURS, PLACED_TO_THEIRS, DIRECTIONS };
#if __SIZEOF_POINTER__ == 2
enum { PAGE = 64, MOST_VALUES = 22, STACK_BELOW = 1024, STACK_ABOVE = 768 };
#else
enum { PAGE = 65536, MOST_VALUES = 48, STACK_BELOW = 14 * PAGE, STACK_ABOVE = 2 * PAGE };
#endif
/* Where no page is protected, a value has two of them. */
enum { ROOM_BEFORE = PAGE < 4096 ? PAGE : 0, FENCE = 32, SPOILT = 0x7d };

/* Not `const`, or a lone call is made directly, and WebAssembly traps on the declared signature. */
extern struct call calls[];
extern const int call_count;
void invoke(function callee, int count, void **pointers);
#if defined __x86_64__
__attribute__((sysv_abi))
#endif
ON_STACK void enter(struct machine *) __asm__("enter");

#if defined __x86_64__
/* LLVM moves a bfloat by way of a float, and GCC 12's library cannot turn it back. */
float __truncsfbf2(float wide) {
    union { float real; unsigned bits; } value = {wide};
    value.bits >>= 16;
    return value.real;
}
#elif defined __SSE2__
/* Here a float would come back in st0. */
typedef unsigned xmm __attribute__((vector_size(16)));
ON_STACK xmm __truncsfbf2(unsigned bits) {
    return (xmm){bits >> 16};
}
#endif

#define OPAQUE __attribute__((noinline))

static const struct call *current;
static int checks;
/* On these, LLVM aligns no temporary beyond the stack. */
#if defined __AVR__
#define LARGEST_TEMPORARY_ALIGN 1
#elif defined __MSP430__ || defined __m68k__
#define LARGEST_TEMPORARY_ALIGN 2
#elif defined __xtensa__
#define LARGEST_TEMPORARY_ALIGN 8
#else
#define LARGEST_TEMPORARY_ALIGN 0
#endif

static int has_fault;

/* Every second page can be neither read nor written. */
static char arena[(4 * MOST_VALUES + 1) * PAGE];
static char *pages;

static void print(char letter, __UINT32_TYPE__ first, __UINT32_TYPE__ second) {
    char line[] = "? 00000000 00000000\n";
    line[0] = letter;
    has_fault |= letter != 'r';
    for (int digit = 0; digit < 8; digit++) {
        line[9 - digit] = "0123456789abcdef"[first >> 4 * digit & 15];
        line[18 - digit] = "0123456789abcdef"[second >> 4 * digit & 15];
    }
    write(1, line, sizeof line - 1);
}

OPAQUE void fill(int index, const volatile void *object) {
    for (size_t at = 0; at < current->values[index].size; at++)
        ((volatile char *)object)[at] = current->values[index].bytes[at];
}

OPAQUE void check(int index, const volatile void *object) {
    const struct value *value = &current->values[index];
    checks++;
    for (size_t at = 0; at < value->size; at++)
        if ((((const volatile char *)object)[at] ^ value->bytes[at]) & value->data[at])
            return print('v', index, at);
}

/* A callee owns its parameters, so it changes them: the caller's objects must not follow. */
OPAQUE void consume(int index, const volatile void *object) {
    check(index, object);
    for (size_t at = 0; at < current->values[index].size; at++)
        ((volatile char *)object)[at] = SPOILT;
}

/* Optimised code trusts that a narrow integer came extended. */
OPAQUE void check_wide(int index, long long widened, long long expected) {
    if (widened != expected)
        print('x', index, 0);
}

/* Memory for a value that ends where a page does, after bytes that must stay as they are. */
static char *at_page_end(int set, int index) {
    const struct value *value = &current->values[index];
    return pages + ROOM_BEFORE + (2 * (set * MOST_VALUES + index) + 1) * PAGE - ((value->size + value->align - 1) & -value->align);
}

static void *prepare(int set, int index) {
    volatile char *object = at_page_end(set, index);
    for (long at = -FENCE; at < (long)current->values[index].size; at++)
        object[at] = SPOILT;
    return (void *)object;
}

static void check_fenced(int set, int index) {
    const char *object = at_page_end(set, index);
    check(index, object);
    for (int at = 1; at <= FENCE; at++)
        if (object[-at] != SPOILT)
            return print('f', index, at);
}

/* What each of our entries calls: with the result, the named arguments, and the list if there is one. */
OPAQUE void body(void **pointers) {
    int named = current->named;
    for (int index = 0; index < named; index++) {
        if ((size_t)pointers[index] & (current->values[index].align - 1) & (LARGEST_TEMPORARY_ALIGN - 1))
            print('a', index, 0);
        if (index > 0)
            consume(index, pointers[index]);
    }
    if (current->count > named) {
        void *fetched[MOST_VALUES];
        fetched[0] = pointers[named];
        for (int index = named; index < current->count; index++)
            fetched[index - named + 1] = prepare(1, index);
        invoke(current->our_fetch, current->count - named + 1, fetched);
        for (int index = named; index < current->count; index++)
            check_fenced(1, index);
    }
    fill(0, pointers[0]);
}

static void call_ours(function caller) {
    void *objects[MOST_VALUES];
    for (int index = 0; index < current->count; index++) {
        objects[index] = prepare(0, index);
        if (index > 0)
            fill(index, objects[index]);
    }
    invoke(caller, current->count, objects);
    for (int index = 0; index < current->count; index++)
        check_fenced(0, index);
    checks -= current->count - 1;
}

static void spoil(volatile char *bytes, size_t size) {
    while (size--)
        bytes[size] = SPOILT;
}

/* An address that has this alignment and no more, at most twice that below `end`. */
static char *barely_aligned(char *end, size_t align) {
    return (char *)(((size_t)end & -(2 * align)) - align);
}

static int differs(const volatile char *found, const char *bytes, const char *data, size_t size) {
    while (size--)
        if ((found[size] ^ bytes[size]) & (data ? data[size] : -1))
            return 1;
    return 0;
}

/* Makes the call from its placement alone, on a stack of its own where all else is spoilt. */
static void call_placed(const struct placed *placed) {
    static struct machine machine;
    static char stack[STACK_BELOW + STACK_ABOVE];
    char *objects[MOST_VALUES], *result = 0;
    char *pointer = barely_aligned(stack + STACK_BELOW, placed->stack_align) - placed->bias;
    spoil(machine.registers, sizeof machine.registers);
    spoil(pointer, placed->stack_size + FENCE);
    for (const struct patch *patch = placed->before; patch->size; patch++) {
        volatile char *to = (patch->is_on_stack ? pointer : (char *)&machine) + patch->at;
        if (!patch->bytes) {
            objects[patch->value] = barely_aligned(at_page_end(0, patch->value), patch->align);
            if (patch->value > 0)
                fill(patch->value, objects[patch->value]);
            else
                spoil(result = objects[0], current->values[0].size);
        }
        for (size_t at = 0; at < patch->size; at++)
            to[at] = patch->bytes ? patch->bytes[at] : ((char *)&objects[patch->value])[at];
    }
    machine.callee = current->their_callee;
    machine.stack_pointer = pointer;
    enter(&machine);
    if (machine.stack_pointer != pointer + placed->callee_pops)
        print('p', machine.stack_pointer - pointer, placed->callee_pops);
    for (size_t at = 0; at < FENCE; at++)
        if (((volatile char *)pointer)[placed->stack_size + at] != SPOILT)
            return print('s', at, 0);
    for (const struct patch *patch = placed->after; patch->size; patch++)
        if (differs((char *)&machine + patch->at, patch->bytes ? patch->bytes : (char *)&result, patch->data, patch->size))
            print('l', patch - placed->after, 0);
    if (result)
        check(0, result);
    else
        checks += placed->is_complete;
}

/* Standard input has the number of the first run, so that the rest can go on after a crash. */
int main(void) {
    unsigned char first[4];
    pages = arena + (-(size_t)arena & (PAGE - 1));
    for (int page = 1; page < 4 * MOST_VALUES; page += 2)
        if (mprotect(pages + page * PAGE, PAGE, 0) != 0)
            return 2;
    if (read(0, first, 4) != 4)
        return 2;
    for (unsigned run = first[0] | first[1] << 8 | (long)first[2] << 16; run < call_count * DIRECTIONS; run++) {
        unsigned direction = run % DIRECTIONS;
        current = &calls[run / DIRECTIONS];
        if (direction == OURS_TO_OURS && !current->our_loop)
            continue;
        if (direction == PLACED_TO_THEIRS ? !current->placed : direction != THEIRS_TO_THEIRS && !current->our_caller)
            continue;
        print('r', run, 0);
        checks = 0;
        if (direction == PLACED_TO_THEIRS)
            call_placed(current->placed);
        else if (direction == OURS_TO_THEIRS || direction == OURS_TO_OURS)
            call_ours(direction == OURS_TO_OURS ? current->our_loop : current->our_caller);
        else
            current->their_caller(direction == THEIRS_TO_OURS ? current->our_callee : current->their_callee);
        if (checks != current->count)
            print('n', checks, current->count);
        /* A faulty call can spoil saved registers, so a new process makes the next. */
        if (has_fault)
            break;
    }
    return 0;
}
