"""Prints the size of the terminal on standard input."""

import os

import abilayout

c = abilayout.from_c("#include <sys/ioctl.h>")
libc, size = abilayout.Library(None, c), c["struct winsize"].new()
if libc.ioctl(0, libc.TIOCGWINSZ, abilayout.Pointer.to(size)) < 0:
    raise SystemExit(os.strerror(libc.errno))
print(size.ws_row, size.ws_col)
