import os

import cffi

ffi = cffi.FFI()
ffi.cdef("""
    #define TIOCGWINSZ 0x5413
    struct winsize { unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel; };
    int ioctl(int, unsigned long, ...);
""")
libc, size = ffi.dlopen(None), ffi.new("struct winsize *")
if libc.ioctl(0, libc.TIOCGWINSZ, size) < 0:
    raise SystemExit(os.strerror(ffi.errno))
print(size.ws_row, size.ws_col)
