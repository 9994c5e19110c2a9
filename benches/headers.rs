//! Times `layout --format json` beside `gcc -fsyntax-only`, as whole processes. Needs GNU time.
//!
//! Arguments are preprocessed files. Without one, the input is those of Linux's headers that compile together.

#[path = "../tests/common/mod.rs"]
mod common;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::{attempt, run};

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
    run(Command::new("gcc").args(["-E", "-P", "-w", "-x", "c", "-"]), lines.concat())
}

fn time(arguments: &[&str]) -> Duration {
    let start = Instant::now();
    let status = Command::new(arguments[0]).args(&arguments[1..]).stdout(Stdio::null()).stderr(Stdio::null()).status();
    // In clang's preprocessed glibc, GCC objects to the typedef of `_Float32`, and reads on to the end.
    assert!(status.unwrap().success() || arguments[0] == "gcc");
    start.elapsed()
}

fn peak_mebibytes(arguments: &[&str]) -> f64 {
    let output = attempt(Command::new("time").args(["-f", "%M"]).args(arguments), "");
    String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse::<f64>().unwrap() / 1024.0
}

fn compare(file: &str) {
    let ours = [env!("CARGO_BIN_EXE_abilayout"), "layout", file, "--format", "json"];
    let gcc = ["gcc", "-fsyntax-only", "-w", file];
    // The runs alternate, so that both see the same load.
    let (our_times, gcc_times): (Vec<_>, Vec<_>) = (0..31).map(|_| (time(&ours), time(&gcc))).unzip();
    let [our_time, gcc_time] =
        [our_times, gcc_times].map(|mut times| times.select_nth_unstable(15).1.as_secs_f64() * 1e3);
    let (our_memory, gcc_memory) = (peak_mebibytes(&ours), peak_mebibytes(&gcc));
    println!("{} ({} bytes)", Path::new(file).file_name().unwrap().display(), std::fs::metadata(file).unwrap().len());
    println!("  time    {our_time:6.1} ms   gcc {gcc_time:6.1} ms   {:.1} times as fast", gcc_time / our_time);
    println!("  memory  {our_memory:6.1} MiB  gcc {gcc_memory:6.1} MiB  {:.2} of it", our_memory / gcc_memory);
}

fn main() {
    let mut files: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let scratch = tempfile::tempdir().unwrap();
    if files.is_empty() {
        let path = scratch.path().join("linux.i");
        std::fs::write(&path, linux_headers()).unwrap();
        files.push(path.display().to_string());
    }
    files.iter().for_each(|file| compare(file));
}
