"""Compresses standard input to standard output with zlib's `deflate`."""

import sys

import abilayout

c = abilayout.from_c("#define ZLIB_CONST\n#include <zlib.h>")
z, data, out = abilayout.Library("z", c), sys.stdin.buffer.read(), bytearray(4096)
stream = c["z_stream"].new(next_in=data, avail_in=len(data))
status = z.deflateInit_(stream, z.Z_BEST_COMPRESSION, z.ZLIB_VERSION, c["z_stream"].size)
while status == z.Z_OK:
    stream.next_out, stream.avail_out = out, len(out)
    status = z.deflate(stream, z.Z_FINISH)
    sys.stdout.buffer.write(out[: len(out) - stream.avail_out])
z.deflateEnd(stream)
sys.exit(status != z.Z_STREAM_END)
