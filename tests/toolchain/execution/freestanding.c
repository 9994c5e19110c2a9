/* What the runtime needs of a C library, for the targets that Debian has none for. */

typedef __SIZE_TYPE__ size_t;
typedef __INTPTR_TYPE__ word;

#if defined __arm__ || defined __i386__ || defined __powerpc__ || defined __m68k__
enum { READ = 3, WRITE = 4, MPROTECT = 125, EXIT = 1 };
#elif defined __sparc__
enum { READ = 3, WRITE = 4, MPROTECT = 74, EXIT = 1 };
#elif defined __xtensa__
enum { READ = 12, WRITE = 13, MPROTECT = 82, EXIT = 118 };
#elif defined __mips_o32
enum { READ = 4003, WRITE = 4004, MPROTECT = 4125, EXIT = 4001 };
#elif defined __mips__
enum { READ = sizeof(word) == 8 ? 5000 : 6000, WRITE, MPROTECT = READ + 10, EXIT = READ + 58 };
#elif defined __x86_64__
enum { READ = 0, WRITE = 1, MPROTECT = 10, EXIT = 60 };
#else
enum { READ = 63, WRITE = 64, MPROTECT = 226, EXIT = 93 };
#endif

/* The instruction; the registers for the result, the number and three arguments; and what else the kernel changes. */
#define TRAP(instruction, result, n, a, b, c, ...)                                                                     \
    register word r __asm__(n) = number, x __asm__(a) = first, y __asm__(b) = second, z __asm__(c) = third;            \
    __asm__ volatile(instruction : "+r"(r), "+r"(x), "+r"(y), "+r"(z) : : "memory", ##__VA_ARGS__);                    \
    return result

/* On these, all of the function is assembly. */
#if defined __mips__
#define WHOLE ".set push\n.set reorder\nmove $2, $4\nmove $4, $5\nmove $5, $6\nmove $6, $7\nsyscall\njr $31\n.set pop"
#elif defined __sparc__
#define WHOLE "mov %o0, %g1\nmov %o1, %o0\nmov %o2, %o1\nmov %o3, %o2\nta 0x10\nretl\nnop"
#elif defined __m68k__
#define WHOLE                                                                                                          \
    "move.l %d2, %a0\nmove.l %d3, %a1\nmove.l (4,%sp), %d0\nmove.l (8,%sp), %d1\nmove.l (12,%sp), %d2\n"               \
    "move.l (16,%sp), %d3\ntrap #0\nmove.l %a0, %d2\nmove.l %a1, %d3\nrts"
#elif defined __hexagon__
#define WHOLE "r6 = r0\nr0 = r1\nr1 = r2\nr2 = r3\ntrap0(#1)\njumpr r31"
#elif defined __xtensa__
#define WHOLE "or a6, a3, a3\nor a3, a4, a4\nor a4, a5, a5\nsyscall\nret"
#endif

#if defined __MSP430__
/* The simulator has a console at this address, and a breakpoint at `stop`. FIRST_RUN is the input. */
__attribute__((noinline)) void stop(void) { __asm__ volatile(""); }

static word system_call(word number, word first, word second, word third) {
    for (word at = 0; at < third && number == READ; at++)
        ((char *)second)[at] = (unsigned long)FIRST_RUN >> 8 * at;
    for (word at = 0; at < third && number == WRITE; at++)
        *(volatile char *)0xff = ((char *)second)[at];
    if (number == EXIT)
        stop();
    return number == MPROTECT ? 0 : third;
}
#elif defined WHOLE
word system_call(word number, word first, word second, word third);
__asm__(".text\n.p2align 4\n.globl system_call\nsystem_call:\n" WHOLE);
#else
static word system_call(word number, word first, word second, word third) {
#if defined __arm__
    TRAP("svc 0", x, "r7", "r0", "r1", "r2");
#elif defined __aarch64__
    TRAP("svc 0", x, "x8", "x0", "x1", "x2");
#elif defined __riscv_32e
    TRAP("ecall", x, "t0", "a0", "a1", "a2");
#elif defined __riscv
    TRAP("ecall", x, "a7", "a0", "a1", "a2");
#elif defined __loongarch__
    TRAP("syscall 0", x, "$a7", "$a0", "$a1", "$a2");
#elif defined __powerpc__
    TRAP("sc", x, "r0", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "cr0", "ctr");
#elif defined __x86_64__
    TRAP("syscall", r, "rax", "rdi", "rsi", "rdx", "rcx", "r11");
#else
    TRAP("int $0x80", r, "eax", "ebx", "ecx", "edx");
#endif
}
#endif

long read(int file, void *to, size_t size) { return system_call(READ, file, (word)to, size); }
long write(int file, const void *from, size_t size) { return system_call(WRITE, file, (word)from, size); }
int mprotect(void *start, size_t size, int access) { return system_call(MPROTECT, (word)start, size, access); }

int main(void);
#if defined __x86_64__ && defined __ILP32__
/* The kernel's stack is beyond the reach of 32-bit pointers. */
_Alignas(16) char low_stack[1 << 22];
void start(void) { system_call(EXIT, main(), 0, 0); }
__asm__(".text; .globl _start; _start: movl $low_stack + (1 << 22), %esp; call start");
#else
/* On x86 the stack is not as a call would have left it. */
__attribute__((force_align_arg_pointer)) void _start(void) { system_call(EXIT, main(), 0, 0); }
#endif

void *memcpy(void *to, const void *from, size_t size) {
    while (size--)
        ((char *)to)[size] = ((const char *)from)[size];
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    for (size_t done = 0; done < size; done++) {
        size_t at = (word)to < (word)from ? done : size - 1 - done;
        ((char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}

void *memset(void *to, int byte, size_t size) {
    while (size--)
        ((char *)to)[size] = byte;
    return to;
}

#if defined __MINGW32__
void __main(void) {}
#endif

#if defined __riscv_float_abi_single || defined __riscv_32e || (defined __aarch64__ && !defined __ARM_FP) ||   \
    defined __m68k__ || defined __xtensa__ || defined __MSP430__
#define LACKS_DOUBLES
#endif

#if defined __arm__ || defined LACKS_DOUBLES
/* These take and give bits. They know only the normal numbers that survive a promotion. */
unsigned long long __aeabi_f2d(__UINT32_TYPE__ narrow) {
    return (unsigned long long)(narrow >> 31) << 63 | (((narrow & 0x7fffffffULL) << 29) + (896ULL << 52));
}

__UINT32_TYPE__ __aeabi_d2f(unsigned long long wide) { return wide >> 63 << 31 | ((wide << 1 >> 1) - (896ULL << 52)) >> 29; }
#endif

#if defined LACKS_DOUBLES
unsigned long long __extendsfdf2(float narrow) { return __aeabi_f2d(__builtin_bit_cast(__UINT32_TYPE__, narrow)); }
float __truncdfsf2(unsigned long long wide) { return __builtin_bit_cast(float, __aeabi_d2f(wide)); }
#endif

#if defined __arm__ && !defined __APPLE__
void __aeabi_memcpy(void *, const void *, size_t) __attribute__((alias("memcpy")));
void __aeabi_memcpy4(void *, const void *, size_t) __attribute__((alias("memcpy")));
void __aeabi_memcpy8(void *, const void *, size_t) __attribute__((alias("memcpy")));
void __aeabi_memmove(void *, const void *, size_t) __attribute__((alias("memmove")));
void __aeabi_memmove4(void *, const void *, size_t) __attribute__((alias("memmove")));
void __aeabi_memmove8(void *, const void *, size_t) __attribute__((alias("memmove")));
void __aeabi_memclr(void *to, size_t size) { memset(to, 0, size); }
void __aeabi_memclr4(void *, size_t) __attribute__((alias("__aeabi_memclr")));
void __aeabi_memclr8(void *, size_t) __attribute__((alias("__aeabi_memclr")));
void __aeabi_unwind_cpp_pr0(void) __attribute__((alias("_start")));
void __aeabi_unwind_cpp_pr1(void) __attribute__((alias("_start")));
#endif

#if defined __hexagon__
void __hexagon_memcpy_likely_aligned_min32bytes_mult8bytes(void *, const void *, size_t) __attribute__((alias("memcpy")));
#endif

#if defined __xtensa__ || defined __MSP430__
/* The runtime divides only small numbers. */
__attribute__((optnone)) unsigned __udivsi3(unsigned number, unsigned divisor) {
    unsigned quotient = 0;
    for (; number >= divisor; number -= divisor)
        quotient++;
    return quotient;
}

unsigned __umodsi3(unsigned number, unsigned divisor) { return number - __udivsi3(number, divisor) * divisor; }
#endif

#if defined __MSP430__
#define REPEAT(type, name, start, step)                                                                                \
    __attribute__((optnone)) type name(type number, unsigned count) {                                                  \
        type result = start;                                                                                           \
        while (count--)                                                                                                \
            result step;                                                                                               \
        return result;                                                                                                 \
    }
REPEAT(unsigned, __mspabi_mpyi, 0, += number)
REPEAT(unsigned long, __mspabi_slll, number, <<= 1)
REPEAT(unsigned long, __mspabi_srll, number, >>= 1)
REPEAT(long, __mspabi_sral, number, >>= 1)
unsigned __mspabi_remu(unsigned, unsigned) __attribute__((alias("__umodsi3")));
unsigned __mspabi_divu(unsigned, unsigned) __attribute__((alias("__udivsi3")));
unsigned long long __mspabi_cvtfd(float) __attribute__((alias("__extendsfdf2")));
float __mspabi_cvtdf(unsigned long long) __attribute__((alias("__truncdfsf2")));
#endif

#if defined __mips64 || defined __sparc__
/* It knows only zero and the normal numbers. */
long double __extenddftf2(double narrow) {
    unsigned long long bits = __builtin_bit_cast(unsigned long long, narrow);
    unsigned long long high = bits << 1 ? (bits >> 63 << 63) + (bits << 1 >> 5) + (15360ULL << 48) : bits;
    union { unsigned long long halves[2]; long double wide; } value = {{bits << 60, bits << 60}};
    value.halves[__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__] = high;
    return value.wide;
}

long double _Q_dtoq(double) __attribute__((alias("__extenddftf2")));
#endif
