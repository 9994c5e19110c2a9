"""Compares queries on a kernel's debug image with drgn's, and the listing of its BTF with pahole's. Linux only.

usage: python3 benches/kernel.py VMLINUX, after `cargo build --release`, `pip install drgn` and `apt install pahole`
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "target" / "release"
RUNS = 9
QUERIES = [("struct tcp_sock", "snd_cwnd"), ("struct task_struct", "se.vruntime")]
SAMPLING = 10
DRGN = """
import sys, drgn
program = drgn.Program()
program.extra_module("vmlinux", create=True).try_file(sys.argv[1], force=True)
print(drgn.offsetof(program.type(sys.argv[2]), sys.argv[3]))
"""


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def private_mib(command: list[str]) -> float:
    """The highest `RssAnon` that polling sees. It leaves out the mapped file, which the page cache holds anyway."""
    peak, process = 0, subprocess.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("RssAnon:"):
                peak = max(peak, int(line.split()[1]))
        time.sleep(0.0005)
    return peak / 1024


def compare(subject: str, ours: list[str], peer: str, theirs: list[str]) -> None:
    pairs = [(seconds(ours), seconds(theirs)) for _ in range(RUNS)]
    our_time, their_time = map(statistics.median, zip(*pairs, strict=True))
    our_memory, their_memory = private_mib(ours), private_mib(theirs)
    print(subject)
    print(f"  abilayout {our_time:.3f} s, {peer} {their_time:.3f} s, ratio {our_time / their_time:.2f}")
    print(f"  abilayout {our_memory:.0f} MiB, {peer} {their_memory:.0f} MiB, ratio {our_memory / their_memory:.2f}")


def compare_listings(btf: str) -> None:
    command = str(RELEASE / "abilayout")
    compare("a line for each record of the BTF", [command, "list", btf], "pahole", ["pahole", "--sizes", btf])
    compare("every layout of the BTF", [command, "layout", btf], "pahole", ["pahole", btf])


def compare_new_processes(file: str, kind: str, image: str) -> None:
    for record, path in QUERIES:
        ours = [str(RELEASE / "abilayout"), "offsetof", file, record, path]
        theirs = [sys.executable, "-c", DRGN, image, record, path]
        offset = int(subprocess.check_output(theirs))
        if f" is at byte {offset} " not in subprocess.check_output(ours, text=True):
            sys.exit(f"drgn and abilayout disagree on {record} {path}")
        compare(f"{record} {path} in the {kind}, in a new process", ours, "drgn", theirs)


def time_one_handle(image: str) -> None:
    os.environ["ABILAYOUT_LIBRARY"] = str(RELEASE / "libabilayout.so")
    sys.path.append(str(ROOT / "bindings" / "python"))
    import abilayout

    binary = abilayout.from_binary(image)

    def query(record: str, path: str) -> float:
        start = time.perf_counter()
        binary[record].locate(path)
        return time.perf_counter() - start

    for record, path in QUERIES:
        first, later = query(record, path), statistics.median(query(record, path) for _ in range(2000))
        print(f"{record} {path}, on an open handle through Python")
        print(f"  first {first * 1e3:.1f} ms, then {later * 1e6:.1f} us")
    records = json.loads(subprocess.check_output([RELEASE / "abilayout", "layout", image, "--format", "json"]))
    names = [record["name"] for record in records["records"] if re.fullmatch(r"struct \w+", record["name"])]
    times = sorted(query(name, "") * 1e6 for name in names[::SAMPLING])
    median, ninth_decile = times[len(times) // 2], times[len(times) * 9 // 10]
    print(f"the first query of {len(times)} other structs, on that handle")
    print(f"  median {median:.0f} us, nine in ten under {ninth_decile:.0f} us, slowest {times[-1]:.0f} us")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    compare_new_processes(sys.argv[1], "DWARF", sys.argv[1])
    with tempfile.NamedTemporaryFile() as raw:
        subprocess.run(["objcopy", "--only-section=.BTF", "--output-target=binary", sys.argv[1], raw.name], check=True)
        compare_new_processes(raw.name, "BTF", sys.argv[1])
        compare_listings(raw.name)
    time_one_handle(sys.argv[1])
