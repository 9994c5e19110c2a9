"""Users' names, made safe to show."""


def printable(text: str) -> str:
    """Escapes what `repr` would: controls such as ESC, and the marks that reorder or hide text."""
    return text if text.isprintable() else "".join(it if it.isprintable() else repr(it)[1:-1] for it in text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
