"""Sorts numbers with a comparison in Python."""

import abilayout

c = abilayout.from_c("#include <stdlib.h>")
libc, numbers = abilayout.Library(None, c), c["int[]"].new([3, -1, 2])
libc.qsort(numbers, len(numbers), c["int"].size, lambda a, b: a.cast("int *")[0] - b.cast("int *")[0])
print(numbers)
