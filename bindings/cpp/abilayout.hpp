// abilayout for C++17: handles that free themselves, and errors as exceptions. It needs no LLVM header or library.
//
// abilayout.h is the reference for what each call does, and get() gives the handle for it. Source that uses this header
// keeps compiling with later releases, unless it names abl::detail.

#ifndef ABILAYOUT_HPP
#define ABILAYOUT_HPP

#include "abilayout_class.hpp"
#include "abilayout_context.hpp"
#include "abilayout_debug.hpp"
#include "abilayout_fragment.hpp"
#include "abilayout_llvm.hpp"
#include "abilayout_plans.hpp"

#endif
