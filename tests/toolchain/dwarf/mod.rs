//! Debug information: against the source, running programs, gdb, and in the debuggers.

mod btf;
mod changes;
mod containers;
mod damage;
mod debian;
mod debuggers;
mod exports;
mod kernel;
mod languages;
mod marks;
mod passing;
pub mod pdb;
mod questions;
mod random;

use std::path::{Path, PathBuf};
use std::process::Command;

use abilayout::{Context, DebugInfo, Error, TypeId};

use crate::common::{abilayout, run};

/// A temporary folder in which things are built.
struct Workshop(tempfile::TempDir);

impl Workshop {
    fn with(files: &[(&str, &str)]) -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(workshop.path(name), text).unwrap());
        workshop
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs a shell script there. It may call `abilayout`.
    fn shell(&self, script: &str) -> String {
        let script = format!("abilayout() {{ \"$0\" \"$@\"; }}\n{script}");
        run(Command::new("bash").args(["-ec", &script]).arg(abilayout().get_program()).current_dir(self.0.path()), "")
    }
}

fn import(path: &Path, name: &str) -> Result<(Context, TypeId), Error> {
    let info = DebugInfo::open(path)?;
    let mut context = Context::new(info.target().clone());
    context.import_type(&info, name).map(|ty| (context, ty))
}

pub fn import_all(path: &Path) -> Context {
    let info = DebugInfo::open(path).unwrap();
    let mut context = Context::new(info.target().clone());
    context.import_records(&info).unwrap();
    context
}

/// Checks that the JSON description of some imported records reads back as the same records.
fn check_json_round_trip(context: &Context) {
    let write = |context: &Context| {
        let mut text = Vec::new();
        context.write_json(&mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    let records = |text: &str| {
        let mut records = serde_json::from_str::<serde_json::Value>(text).unwrap()["records"].take();
        let mut records = std::mem::take(records.as_array_mut().unwrap());
        records
            .iter_mut()
            .for_each(|record| record.as_object_mut().unwrap().retain(|key, _| key != "file" && key != "line"));
        records.sort_by_cached_key(|record| record["name"].to_string());
        records
    };
    let (text, mut again) = (write(context), Context::new(context.target().clone()));
    again.parse_json(&text, "imported.json").unwrap_or_else(|error| panic!("{error}"));
    let (before, after) = (records(&text), records(&write(&again)));
    assert_eq!(before.len(), after.len());
    before.iter().zip(&after).for_each(|(before, after)| assert_eq!(before, after));
}
