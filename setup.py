"""What pyproject.toml cannot say: the crate's version, and a wheel that serves every Python 3."""

import re
from pathlib import Path

from setuptools import setup
from setuptools.command.bdist_wheel import bdist_wheel


class AnyPythonWheel(bdist_wheel):
    """The library is loaded with ctypes, so it depends on the platform alone."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


version = re.findall(r'^version = "(.*)"', Path("Cargo.toml").read_text(encoding="utf-8"), re.MULTILINE)[0]
setup(version=version, cmdclass={"bdist_wheel": AnyPythonWheel})
