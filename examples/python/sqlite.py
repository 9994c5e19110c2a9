"""A SQLite query with a callback."""

import abilayout

c = abilayout.from_c("#include <sqlite3.h>")
sqlite, out = abilayout.Library("sqlite3", c), c["sqlite3 *"].new()


def show(_, count, values, names):
    print(*(f"{names[i].string().decode()}={values[i].string().decode()}" for i in range(count)))
    return 0


status = sqlite.sqlite3_open(b":memory:", out)
with out[0].with_destructor(sqlite.sqlite3_close) as db:
    query = b"select 6 * 7 as n, 'six' as word union select 7 * 7, 'seven'"
    if status != sqlite.SQLITE_OK or sqlite.sqlite3_exec(db, query, show, None, None) != sqlite.SQLITE_OK:
        raise SystemExit(sqlite.sqlite3_errmsg(db).string().decode())
