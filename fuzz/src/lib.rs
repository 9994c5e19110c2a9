//! What the fuzz targets share: the choice of a target, and the questions that every context must answer.

use std::sync::LazyLock;

use abilayout::llvm::Module;
use abilayout::{
    Access, Bits, Compiler, Context, Convention, LayoutOptions, LayoutReport, ListOptions, Target, TypeId,
};

/// Every target, with each compiler that it has.
pub static TARGETS: LazyLock<Vec<Target>> = LazyLock::new(|| {
    let targets = Target::PRINCIPAL.iter().chain(Target::VARIANTS).map(|triple| Target::new(triple).unwrap());
    let with_each = |target: Target| Compiler::ALL.iter().map(move |&compiler| target.clone().with_compiler(compiler));
    targets.flat_map(with_each).flatten().collect()
});

/// A text, and the target that the two bytes after it pick.
pub fn text_and_target(data: &[u8]) -> (String, Target) {
    let (text, &choice) = data.split_last_chunk().unwrap_or((&[], &[0; 2]));
    (
        String::from_utf8_lossy(text).into_owned(),
        TARGETS[usize::from(u16::from_le_bytes(choice)) % TARGETS.len()].clone(),
    )
}

/// The JSON description.
pub fn described(context: &Context) -> String {
    let mut json = Vec::new();
    context.write_json(&mut json).unwrap();
    String::from_utf8(json).unwrap()
}

/// Asks every kind of question. Any may be refused, but none may panic.
pub fn question(context: &Context) {
    let mut module = Module::new(context);
    for record in context.records() {
        let (ty, size) = (record.ty(), record.layout().size.bits());
        let _ = (record.holes(), module.add_type(ty), module.add_accessors(ty), context.va_arg_plan(ty, Convention::C));
        for offset in [0, size.0 / 2, size.0.saturating_sub(8), size.0] {
            look_up_bits(context, ty, Bits(offset), Bits(8));
        }
    }
    for function in context.functions() {
        let _ = (module.define_call(function, &[]), module.define_entry(function));
    }
    std::hint::black_box(module.to_string());
}

/// Writes the first records in each form that people read.
pub fn report(context: &Context) {
    let (mut options, out) = (LayoutOptions::default(), &mut std::io::sink());
    context.list(&ListOptions::default()).unwrap().write_text(out, false).unwrap();
    for is_changed in [false, true] {
        (options.expands, options.reorders) = (is_changed, is_changed);
        if let Ok(report) = LayoutReport::new(context, context.own_records().into_iter().take(8).collect(), options) {
            report.write_text(out).and_then(|()| report.write_html(out)).and_then(|()| report.write_c(out)).unwrap();
        }
    }
}

/// Whatever covers some bits must be found again by its path.
pub fn look_up_bits(context: &Context, root: TypeId, offset: Bits, size: Bits) {
    if let Ok(place) = context.locate_bits(root, offset, size) {
        assert_eq!((place.bit_offset, place.bit_size), (offset, size), "a range moved");
        read_and_write(&place.access);
    }
    for member in context.cover(root, offset, size).iter().flat_map(|cover| &cover.members).take(16) {
        read_and_write(&member.access);
        match context.locate(root, &member.path) {
            Ok(place) => drop(std::hint::black_box(place)),
            Err(error) => assert_ne!(error.kind(), abilayout::ErrorKind::Syntax, "a path is misspelt\n{error}"),
        }
    }
}

/// A value that is copied from one object to another reads the same there, and sets no bit outside its field.
pub fn read_and_write(access: &Access) {
    let (source, mut copy, mut value) = ([0xdb; 256], [0; 256], [0; 256]);
    if let Ok(value) = access.read_float(&source) {
        access.write_float(&mut [0; 256], value).unwrap();
    }
    if let Ok(value) = access.read(&source)
        && access.write(&mut copy, value).is_ok()
    {
        assert_eq!(access.read(&copy).unwrap(), value, "a value changed");
    }
    if let Some(value) = value.get_mut(..access.width.bytes_up().0 as usize)
        && access.read_bytes(&[0xff; 256], value).is_ok()
    {
        access.write_bytes(&mut copy, value).unwrap();
        assert_eq!(copy.iter().map(|byte| u64::from(byte.count_ones())).sum::<u64>(), access.width.0, "stray bits");
    }
}

/// The description reads back as the same description and the same call plans.
pub fn round_trip(context: &Context) {
    let plans = |context: &Context| {
        let mut json = Vec::new();
        context.write_call_plans_json(&context.functions().collect::<Vec<_>>(), &mut json).unwrap();
        // A description does not say whether MIPS's type for a result is packed, which moves nothing.
        String::from_utf8(json).unwrap().replace("<{", "{").replace("}>", "}")
    };
    let (first, mut again) = (described(context), Context::new(context.target().clone()));
    if let Err(error) = again.parse_json(&first, "first.json") {
        panic!("unread: {}\n{first}", error.message());
    }
    for (before, after) in [(first, described(&again)), (plans(context), plans(&again))] {
        assert!(before == after, "it came back changed\n{before}\n{after}");
    }
}

/// Reads input into an empty context, which a failure must leave empty.
pub fn import(target: Target, read: impl FnOnce(&mut Context) -> abilayout::Result<()>) -> Option<Context> {
    let mut context = Context::new(target.clone());
    if read(&mut context).is_ok() {
        return Some(context);
    }
    assert_eq!(described(&context), described(&Context::new(target)), "a failure left something behind");
    None
}
