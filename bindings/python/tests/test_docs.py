import doctest
import sys
from pathlib import Path

import pytest

import abilayout

ROOT = Path(__file__).resolve().parents[3]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/headers.md", "docs/classes.md"])
def test_the_examples_print_what_they_show(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    if sys.version_info < (3, 10):
        # No llvmlite for this Python has LLVM 16.
        text = text.partition("## llvmlite")[0]
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert results.attempted > 3 and not results.failed


def test_the_packages_own_example():
    assert doctest.testmod(abilayout)[:2] == (0, 3)
