"""Prints the declarations in a C file, by a walk over libclang's cursors. Those go by value, also to the callback."""

import sys

import abilayout

c = abilayout.from_c("#include <clang-c/Index.h>", include_dirs=["/usr/lib/llvm-22/include"])
clang = abilayout.Library("clang-22", c)


def visit(cursor, parent, _):
    if clang.clang_isDeclaration(cursor.kind):
        name = clang.clang_getCursorSpelling(cursor)
        print("  " * (parent.kind != clang.CXCursor_TranslationUnit) + clang.clang_getCString(name).string().decode())
        clang.clang_disposeString(name)
    return clang.CXChildVisit_Recurse


with clang.clang_createIndex(0, 0).with_destructor(clang.clang_disposeIndex) as index:
    unit = clang.clang_parseTranslationUnit(index, sys.argv[1].encode(), None, 0, None, 0, 0)
    clang.clang_visitChildren(clang.clang_getTranslationUnitCursor(unit), visit, None)
    clang.clang_disposeTranslationUnit(unit)
