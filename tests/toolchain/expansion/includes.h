#include "which.h"
#include <which.h>
#define ANGLED <which.h>
#include ANGLED
#define QUOTE(name) #name
#include QUOTE(first/which.h)

#include <beside.h>

#include <once.h>
#include "first/../first/once.h"
#include <guarded.h>
#include <guarded.h>
#undef __GUARDED__
#include <guarded.h>

#define once twice
#define HAS(name) __has_include(name)
#if __has_include(<once.h>) && __has_include("embed.h") && HAS(ANGLED) && !__has_include(<embed.h>) && !HAS("absent.h")
@ has_include
#endif
