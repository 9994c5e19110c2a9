"""Prints a user's number and home."""

import sys

import abilayout

libc = abilayout.Library(None, abilayout.from_c("#include <pwd.h>"))
user = libc.getpwnam(sys.argv[1].encode())
print(f"{user.pw_uid} {user.pw_dir.string().decode()}" if user else "no such user")
