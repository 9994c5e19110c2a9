//! The oldest version of its system that a triple names or implies.

use super::Target;
use super::triple::{Arch, System};

impl Target {
    /// Whether a symbol that `platform` got in this version of its system may be missing where our code runs.
    pub(crate) fn may_predate(&self, platform: &str, introduced: &str) -> bool {
        let numbers = |version: &str| {
            let mut parts = version.split(['.', '_']).map(|part| part.parse::<u32>().unwrap_or(0));
            [(); 3].map(|()| parts.next().unwrap_or(0))
        };
        let word = self
            .triple
            .normalized
            .split('-')
            .nth(if self.triple.system == System::Android { 3 } else { 2 })
            .unwrap_or("");
        let (system, version) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
        let oldest_macos = if self.triple.arch == Arch::AArch64 { [11, 0, 0] } else { [10, 4, 0] };
        let deployment = match (system, platform, numbers(version)) {
            ("macos" | "macosx", "macos" | "macosx", version) => version.max(oldest_macos),
            ("darwin", "macos" | "macosx", [kernel, ..]) if kernel >= 20 => [kernel - 9, 0, 0],
            ("darwin", "macos" | "macosx", [kernel, ..]) => [10, kernel.saturating_sub(4), 0].max(oldest_macos),
            ("ios", "ios", version) => version.max([7, 0, 0]),
            ("tvos", "tvos", version) | ("watchos", "watchos", version) | ("xros", "xros" | "visionos", version) => {
                version.max([1, 0, 0])
            }
            ("android" | "androideabi", "android", version) if version[0] > 0 => version,
            _ => return false,
        };
        numbers(introduced) > deployment
    }
}
