"""Writes the bindings from include/abilayout.h. With --verify, fails instead if one is out of date."""

import sys
from pathlib import Path

import header
import modula3
import modula3_safe
import pascal
import python

ROOT = Path(__file__).resolve().parents[2]
OUTPUTS = {
    "bindings/modula3/m3abilayout/src/Abilayout.i3": modula3.write,
    "bindings/modula3/m3abilayout/src/Abl.i3": modula3_safe.write_interface,
    "bindings/modula3/m3abilayout/src/AblLlvm.i3": modula3_safe.write_llvm_interface,
    "bindings/modula3/m3abilayout/src/Abl.m3": modula3_safe.write_module,
    "capi-tests/pascal/abilayout.pas": pascal.write,
    "bindings/python/abilayout/_capi.py": python.write,
}

declarations = header.read((ROOT / "include/abilayout.h").read_text(encoding="utf-8"))
for name, write in OUTPUTS.items():
    text = write(declarations).encode()
    if "--verify" not in sys.argv:
        (ROOT / name).write_bytes(text)
    elif (ROOT / name).read_bytes() != text:
        sys.exit(f"{name} is out of date: run scripts/header")
