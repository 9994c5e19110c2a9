import cffi

ffi = cffi.FFI()
ffi.cdef("""
    #define SQLITE_OK 0
    typedef struct sqlite3 sqlite3;
    int sqlite3_open(const char *, sqlite3 **), sqlite3_close(sqlite3 *);
    int sqlite3_exec(sqlite3 *, const char *, int (*)(void *, int, char **, char **), void *, char **);
    const char *sqlite3_errmsg(sqlite3 *);
""")
sqlite, out = ffi.dlopen("sqlite3"), ffi.new("sqlite3 **")


@ffi.callback("int(void *, int, char **, char **)")
def show(_, count, values, names):
    print(*(f"{ffi.string(names[i]).decode()}={ffi.string(values[i]).decode()}" for i in range(count)))
    return 0


status = sqlite.sqlite3_open(b":memory:", out)
with ffi.gc(out[0], sqlite.sqlite3_close) as db:
    query = b"select 6 * 7 as n, 'six' as word union select 7 * 7, 'seven'"
    if status != sqlite.SQLITE_OK or sqlite.sqlite3_exec(db, query, show, ffi.NULL, ffi.NULL) != sqlite.SQLITE_OK:
        raise SystemExit(ffi.string(sqlite.sqlite3_errmsg(db)).decode())
