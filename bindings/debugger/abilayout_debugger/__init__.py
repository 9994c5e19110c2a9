"""The `abilayout` command, apart from what differs between gdb and lldb."""

from .capi import Error
from .session import HELP, Session

__all__ = ["HELP", "Error", "Session"]
