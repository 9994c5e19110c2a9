//! Binaries with debug information in any format.

#![no_main]

use abilayout::diff::{Interface, compare};
use abilayout::{Context, DebugInfo, DebugOptions};
use abilayout_fuzz::{described, import, question, report};

libfuzzer_sys::fuzz_target!(|data: &[u8]| test(data));

fn test(data: &[u8]) {
    let Ok(info) = DebugInfo::from_bytes(data.to_vec(), "absent/input.o", DebugOptions::default()) else { return };
    let mut names = vec!["name_t".to_owned(), "enum color".to_owned()];
    if let Some(context) = import(info.target().clone(), |context| context.import_records(&info)) {
        question(&context);
        report(&context);
        std::hint::black_box(described(&context));
        names.extend(context.records().take(3).map(|record| record.name()));
    }
    let mut context = Context::new(info.target().clone());
    for name in names {
        let _ = (info.namesakes(&name), context.import_type(&info, &name));
    }
    if let Ok(exports) = context.import_exports(&info) {
        let side = Interface::exported(&context, &exports);
        let _ = compare(side, side, false);
    }
}
