// abilayout for C++17: handles that free themselves, and errors as exceptions. It needs no LLVM header or library.
//
// abilayout.h is the reference for what each call does. Whatever has no method here is reached through get() and
// check(). Source that uses this header keeps compiling with later releases, unless it names abl::detail.

#ifndef ABILAYOUT_HPP
#define ABILAYOUT_HPP

#include "abilayout_context.hpp"
#include "abilayout_llvm.hpp"

#endif
