/* What the test programs need of a system, under node and simavr. FIRST_RUN is their input. */

typedef __SIZE_TYPE__ size_t;

int main(void);

#if defined __wasm__
__attribute__((import_name("put"))) void put(int byte);
__attribute__((export_name("start"))) int start(void) { return main(); }

/* WebAssembly has no placements, so nothing calls this. */
void enter(void *machine) { __builtin_trap(); }

void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

/* It knows only zero and the normal numbers. */
long double __extenddftf2(double narrow) {
    unsigned long long bits = __builtin_bit_cast(unsigned long long, narrow);
    unsigned __int128 wide = bits << 1 ? ((unsigned __int128)(bits << 1 >> 1) << 60) + ((unsigned __int128)15360 << 112) : 0;
    return __builtin_bit_cast(long double, wide | (unsigned __int128)(bits >> 63) << 127);
}
#else
#include <avr/io.h>

static void put(char byte) {
    UCSR0B = 1 << TXEN0;
    while (!(UCSR0A & 1 << UDRE0)) {}
    UDR0 = byte;
}

/* simavr stops when the processor sleeps without interrupts. The last line says that it did not crash. */
__attribute__((destructor)) static void stop(void) {
    for (const char *letter = "end\n"; *letter; letter++)
        put(*letter);
    SMCR = 1 << SE;
    __asm__ volatile("cli\nsleep");
}
#endif

long read(int file, void *to, size_t size) {
    for (size_t at = 0; at < size; at++)
        ((char *)to)[at] = (unsigned long)FIRST_RUN >> 8 * at;
    return size;
}

long write(int file, const void *from, size_t size) {
    for (size_t at = 0; at < size; at++)
        put(((const char *)from)[at]);
    return size;
}

int mprotect(void *start, size_t size, int access) { return 0; }
