#define YES
#define IS(name) defined(name)
#define HAS_YES defined YES

#ifdef NO
#elifndef YES
#elifdef YES
@ elifdef
#elif 1 / 0
#else
#endif

#if defined YES && defined(YES) && !defined NO && HAS_YES && !IS(NO)
@ defined
#endif

#if (0 && 1 / 0) || (1 ? 2 : 1 % 0) || 1 << 64
@ lazy
#endif

#if -1 > 0u && (1 ? -1 : 0u) > 0 && -1 >> 1 == -1 && -7 / 2 == -3 && -7 % 2 == -1 && (0, 1)
@ signs
#endif

#if 'ab' == 0x6162 && '\n' == 10 && '\xff' < 0 && L'é' == 0xe9 && 18446744073709551615 > 0 && !true
@ literals
#endif

#if 0 ? 1 : 0 ? 2 : 3 == 3
@ nested
#endif
