// What GCC and clang add, and the corners of the lexer.
#define S(...) #__VA_ARGS__
#define X(...) S(__VA_ARGS__)
#define ID(a) a

#define LOG(format, rest...) log(format, ## rest)
#define ONLY(...) f(0, ## __VA_ARGS__)
@ LOG(a) LOG(a,) LOG(a, b, c) ONLY() ONLY(1) ONLY(ONLY(1)) X(ONLY( 1), LOG(a,b))

@ ONE TWO F(3) GONE FORCED
@ __COUNTER__ ID(__COUNTER__ __COUNTER__) S(__COUNTER__) __COUNTER__ __INCLUDE_LEVEL__ __FILE_NAME__ __BASE_FILE__

#define HERE(a) __LINE__ a
@ __LINE__ \
  __LINE__ /*
  */ __LINE__ HERE(
  __LINE__
  ) __LINE__
#line 500 "dir\\other.h"
@ __LINE__ __FILE__
#define NUMBER 70
#line NUMBER
@ __LINE__ __FILE__
# 9 "marked.h"
@ __LINE__ __FILE__

#define SAVED 1
#pragma push_macro("SAVED")
#undef SAVED
#define SAVED 2
#pragma push_macro("NEW")
#define NEW 3
@ SAVED NEW
#pragma pop_macro("NEW")
#define PRAGMA(words) _Pragma(#words)
#define RESTORE SAVED PRAGMA(pop_macro("SAVED")) SAVED
@ RESTORE NEW
#pragma pop_macro("SAVED")
@ SAVED

@ ID(first
#ifdef SAVED
  second
#define LATE 4
#else
  third
#endif
  LATE)
@ ID
#define BETWEEN
(1) ID /* */

  (2)

%:define DIGRAPH(a, b) %:a a %:%: b
/* */ # /* */ define SPL\
IT 5 /* over
  lines */ 6 // and \
  this
#
#ident "version"
#define CAT(a, b) a ## b
@ DIGRAPH(p, q) SPLIT SP\
LIT "SPLIT" 'S' 1SPLIT 0xE+SPLIT 1.e-SPLIT a$SPLIT
@ CAT(L, "a") CAT(1, .5e) CAT(<, <=) CAT(-, >) X(CAT(1e, +)) S( a  +b /**/c"\"\\"'\''
  d ) X(ID( a )ID(b) BETWEEN+ BETWEEN)

#if 0
don't /* stop
#elif 0
"/*"
#bad directive
#if 1 / 0
#elif
#endif
#endif
@ end
