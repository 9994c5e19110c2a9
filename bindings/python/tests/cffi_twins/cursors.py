import sys

import cffi

ffi = cffi.FFI()
ffi.cdef("""
    enum { CXChildVisit_Recurse = 2, CXCursor_TranslationUnit = 350 };
    typedef struct { int kind, xdata; const void *data[3]; } CXCursor;
    typedef struct { const void *data; unsigned flags; } CXString;
    void *clang_createIndex(int, int);
    void *clang_parseTranslationUnit(void *, const char *, void *, int, void *, unsigned, unsigned);
    void clang_disposeIndex(void *), clang_disposeTranslationUnit(void *), clang_disposeString(CXString);
    CXCursor clang_getTranslationUnitCursor(void *);
    CXString clang_getCursorSpelling(CXCursor);
    const char *clang_getCString(CXString);
    unsigned clang_isDeclaration(int), clang_visitChildren(CXCursor, int (*)(CXCursor, CXCursor, void *), void *);
""")
clang = ffi.dlopen("clang-22")


@ffi.callback("int(CXCursor, CXCursor, void *)")
def visit(cursor, parent, _):
    if clang.clang_isDeclaration(cursor.kind):
        name = clang.clang_getCursorSpelling(cursor)
        print(
            "  " * (parent.kind != clang.CXCursor_TranslationUnit) + ffi.string(clang.clang_getCString(name)).decode()
        )
        clang.clang_disposeString(name)
    return clang.CXChildVisit_Recurse


with ffi.gc(clang.clang_createIndex(0, 0), clang.clang_disposeIndex) as index:
    unit = clang.clang_parseTranslationUnit(index, sys.argv[1].encode(), ffi.NULL, 0, ffi.NULL, 0, 0)
    clang.clang_visitChildren(clang.clang_getTranslationUnitCursor(unit), visit, ffi.NULL)
    clang.clang_disposeTranslationUnit(unit)
