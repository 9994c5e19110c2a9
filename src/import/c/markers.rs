//! The files that a preprocessor's output names in its line markers.

use std::path::{Path, PathBuf};

use super::literal;

/// The number, the file's spelling and the flags of a line such as `# 1 "file.h" 1 3`.
pub(super) fn parts(line: &str) -> Option<(u32, Option<&str>, &str)> {
    let rest = line.strip_prefix("# ")?;
    let (number, rest) = rest.split_at(rest.find([' ', '\n']).unwrap_or(rest.len()));
    let (file, flags) = rest.split_at(rest.rfind('"').map_or(0, |close| close + 1));
    Some((number.parse().ok()?, file.find('"').map(|open| &file[open..]).filter(|file| file.len() > 1), flags))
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
        let Some((number, Some(file), flags)) = parts(line) else {
            relocated += line;
            continue;
        };
        depth = (depth + usize::from(flags.contains('1'))).saturating_sub(flags.contains('2').into());
        let name = &file[1..];
        if depth > 0 && !name.starts_with('<') && Path::new(name).is_relative() {
            relocated += &format!("# {number} \"{prefix}{}{flags}", name.trim_start_matches("./"));
        } else {
            relocated += line;
        }
    }
    relocated
}

/// The files that were included, apart from the compiler's own headers.
pub(super) fn included_files(text: &str) -> std::collections::BTreeSet<PathBuf> {
    let is_compilers = |file: &str| ["/clang/", "/gcc/", "/gcc-cross/"].iter().any(|folder| file.contains(folder));
    let entered = text.lines().filter_map(parts).filter_map(|(_, file, flags)| Some((file?, flags)));
    let wanted = entered.filter(|(file, flags)| flags.contains('1') && !(flags.contains('3') && is_compilers(file)));
    wanted.filter_map(|(file, _)| literal::text(file).ok()).map(PathBuf::from).collect()
}
