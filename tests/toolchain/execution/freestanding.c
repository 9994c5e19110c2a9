/* What the runtime needs of a C library, for the targets that Debian has none for. */

typedef __SIZE_TYPE__ size_t;
typedef __INTPTR_TYPE__ word;

#if defined __arm__ || defined __i386__ || defined __powerpc__
enum { READ = 3, WRITE = 4, MPROTECT = 125, EXIT = 1 };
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

#if defined __riscv_float_abi_single || defined __riscv_32e || (defined __aarch64__ && !defined __ARM_FP)
#define LACKS_DOUBLES
#endif

#if defined __arm__ || defined LACKS_DOUBLES
/* These take and give bits. They know only the normal numbers that survive a promotion. */
unsigned long long __aeabi_f2d(unsigned narrow) {
    return (unsigned long long)(narrow >> 31) << 63 | (((narrow & 0x7fffffffULL) << 29) + (896ULL << 52));
}

unsigned __aeabi_d2f(unsigned long long wide) { return wide >> 63 << 31 | ((wide << 1 >> 1) - (896ULL << 52)) >> 29; }
#endif

#if defined LACKS_DOUBLES
unsigned long long __extendsfdf2(float narrow) { return __aeabi_f2d(__builtin_bit_cast(unsigned, narrow)); }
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
