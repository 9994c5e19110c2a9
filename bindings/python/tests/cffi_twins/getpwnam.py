import sys

import cffi

ffi = cffi.FFI()
ffi.cdef("""
    struct passwd { char *pw_name, *pw_passwd; unsigned pw_uid, pw_gid; char *pw_gecos, *pw_dir, *pw_shell; };
    struct passwd *getpwnam(const char *);
""")
libc = ffi.dlopen(None)
user = libc.getpwnam(sys.argv[1].encode())
print(f"{user.pw_uid} {ffi.string(user.pw_dir).decode()}" if user else "no such user")
