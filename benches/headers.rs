//! Times `layout --format json` as a whole process, beside the compilers. Needs GNU time.
//!
//! Arguments are C files, and one called windows.i is MinGW's. Without any, the inputs are sqlite3.h, vulkan_core.h,
//! those of Linux's headers that compile together, and the last and windows.h after preprocessing.

#[path = "../tests/common/mod.rs"]
mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use common::{attempt, median, run};

const MINGW: &str = "--target=x86_64-pc-windows-gnu";

fn linux_headers() -> String {
    let entries =
        std::fs::read_dir("/usr/include/linux").unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut lines: Vec<_> =
        entries.filter(|name| name.ends_with(".h")).map(|name| format!("#include <linux/{name}>\n")).collect();
    lines.sort();
    loop {
        let output = attempt(
            Command::new("gcc").args(["-fsyntax-only", "-w", "-fmax-errors=1", "-x", "c", "-"]),
            lines.concat(),
        );
        let complaint = String::from_utf8_lossy(&output.stderr);
        let Some((_, place)) = complaint.split_once("<stdin>:") else { break };
        lines.remove(place.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse::<usize>().unwrap() - 1);
    }
    lines.concat()
}

fn milliseconds(words: &[&str]) -> f64 {
    let start = Instant::now();
    let status = Command::new(words[0]).args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null()).status();
    // In clang's preprocessed glibc, GCC objects to the typedef of `_Float32`, and reads on to the end.
    assert!(status.unwrap().success() || words[0] == "gcc", "{words:?}");
    start.elapsed().as_secs_f64() * 1e3
}

fn peak_mebibytes(words: &[&str]) -> f64 {
    let output = attempt(Command::new("time").args(["-f", "%M"]).args(words), "");
    String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse::<f64>().unwrap() / 1024.0
}

/// The time and the memory of each. The runs alternate, so that both see the same load.
fn measure(commands: [&[&str]; 2]) -> [(f64, f64); 2] {
    let runs: Vec<_> = (0..31).map(|_| commands.map(milliseconds)).collect();
    [0, 1].map(|side| (median(runs.iter().map(|run| run[side])), peak_mebibytes(commands[side])))
}

fn layout(file: &Path) -> Vec<&str> {
    vec![env!("CARGO_BIN_EXE_abilayout"), "layout", file.to_str().unwrap(), "--format", "json"]
}

fn compare(file: &Path) {
    let (mut ours, mut peer) = (layout(file), vec!["gcc", "-fsyntax-only", "-w", file.to_str().unwrap()]);
    if file.ends_with("windows.i") {
        peer[0] = "clang-22";
        [&mut ours, &mut peer].into_iter().for_each(|words| words.push(MINGW));
    }
    let ([(time, memory), (their_time, their_memory)], name) = (measure([&ours, &peer]), peer[0]);
    println!("{} ({} bytes)", file.file_name().unwrap().display(), file.metadata().unwrap().len());
    println!("  time    {time:6.1} ms   {name} {their_time:6.1} ms   {:.1} times as fast", their_time / time);
    println!("  memory  {memory:6.1} MiB  {name} {their_memory:6.1} MiB  {:.2} of it", memory / their_memory);
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let written = |name: &str, text: String| {
        std::fs::write(scratch.path().join(name), text).unwrap();
        scratch.path().join(name)
    };
    let mut files: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").map(PathBuf::from).collect();
    if !files.is_empty() {
        return files.iter().for_each(|file| compare(file));
    }
    let windows = run(Command::new("clang-22").args([MINGW, "-E", "-P", "-w", "-x", "c", "-"]), "#include <windows.h>");
    let linux = linux_headers();
    let expanded = run(Command::new("gcc").args(["-E", "-P", "-w", "-x", "c", "-"]), &linux);
    files.extend(["/usr/include/sqlite3.h", "/usr/include/vulkan/vulkan_core.h"].map(PathBuf::from));
    files.extend([written("linux.h", linux), written("linux.i", expanded), written("windows.i", windows)]);
    files.iter().for_each(|file| compare(file));
}
