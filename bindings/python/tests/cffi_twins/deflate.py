import sys

import cffi

ffi = cffi.FFI()
ffi.cdef("""
    enum { Z_OK = 0, Z_STREAM_END = 1, Z_FINISH = 4, Z_BEST_COMPRESSION = 9 };
    typedef struct {
        const char *next_in; unsigned avail_in; unsigned long total_in;
        char *next_out; unsigned avail_out; unsigned long total_out;
        void *msg, *state, *zalloc, *zfree, *opaque; int data_type; unsigned long adler, reserved;
    } z_stream;
    int deflateInit_(z_stream *, int, const char *, int), deflate(z_stream *, int), deflateEnd(z_stream *);
    const char *zlibVersion(void);
""")
z, data, out = ffi.dlopen("z"), sys.stdin.buffer.read(), bytearray(4096)
stream = ffi.new("z_stream *", {"next_in": ffi.from_buffer(data), "avail_in": len(data)})
status = z.deflateInit_(stream, z.Z_BEST_COMPRESSION, z.zlibVersion(), ffi.sizeof("z_stream"))
while status == z.Z_OK:
    stream.next_out, stream.avail_out = ffi.from_buffer(out), len(out)
    status = z.deflate(stream, z.Z_FINISH)
    sys.stdout.buffer.write(out[: len(out) - stream.avail_out])
z.deflateEnd(stream)
sys.exit(status != z.Z_STREAM_END)
