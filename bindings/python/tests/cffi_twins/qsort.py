import cffi

ffi = cffi.FFI()
ffi.cdef("""
    void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
""")
libc, numbers = ffi.dlopen(None), ffi.new("int[]", [3, -1, 2])
order = ffi.callback("int(void *, void *)", lambda a, b: ffi.cast("int *", a)[0] - ffi.cast("int *", b)[0])
libc.qsort(numbers, len(numbers), ffi.sizeof("int"), order)
print(list(numbers))
