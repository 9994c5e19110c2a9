//! The files that a preprocessor's output names in its line markers.

use std::path::{Path, PathBuf};

use super::literal;

/// A line such as `# 1 "file.h" 1 3`, in three parts: up to its first quote, the file's spelling, and the flags.
fn parts(line: &str) -> Option<(&str, &str, &str)> {
    line.strip_prefix("# ").filter(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))?;
    let (open, close) = (line.find('"')?, line.rfind('"')?);
    (open < close).then(|| (&line[..open], &line[open..=close], &line[close + 1..]))
}

/// As a string's contents in C.
pub(super) fn escaped(path: &str) -> String {
    path.replace('\\', r"\\").replace('"', "\\\"").replace(['\n', '\r'], " ")
}

/// Makes the markers of a preprocessor that ran in `directory` name the included files from where we are.
pub(super) fn relocate(text: &str, directory: &Path) -> String {
    let (prefix, mut depth) = (escaped(&directory.join("").to_string_lossy()), 0usize);
    let mut relocated = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let Some((start, file, flags)) = parts(line) else {
            relocated += line;
            continue;
        };
        depth = (depth + usize::from(flags.contains('1'))).saturating_sub(flags.contains('2').into());
        let name = &file[1..];
        if depth > 0 && !name.starts_with('<') && Path::new(name).is_relative() {
            relocated.extend([start, "\"", &prefix, name.trim_start_matches("./"), flags]);
        } else {
            relocated += line;
        }
    }
    relocated
}

/// The files that were included, apart from the compiler's own headers.
pub(super) fn included_files(text: &str) -> std::collections::BTreeSet<PathBuf> {
    let is_compilers = |file: &str| ["/clang/", "/gcc/", "/gcc-cross/"].iter().any(|folder| file.contains(folder));
    let entered = text.lines().filter_map(parts).filter(|(_, _, flags)| flags.contains('1'));
    let wanted = entered.filter(|(_, file, flags)| !(flags.contains('3') && is_compilers(file)));
    wanted.filter_map(|(_, file, _)| literal::text(file).ok()).map(PathBuf::from).collect()
}
