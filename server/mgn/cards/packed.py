"""Reading a file that may be gzipped."""

import gzip
import io
import zlib

UNPACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile)


def unpacked(stream: io.BufferedReader) -> io.BufferedReader:
    if stream.peek(2).startswith(b"\x1f\x8b"):
        return io.BufferedReader(gzip.GzipFile(fileobj=stream))
    return stream
