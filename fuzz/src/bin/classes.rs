//! Descriptions of C++ classes, which need not be valid C++.

#![no_main]

use abilayout::{
    Align, BaseSpec, Bits, Builtin, ClassSpec, ClassTraits, Context, FieldSpec, Protection, RecordKind, ReferenceKind,
    Signature, Special, TypeId, VirtualFunction, Vtordisp,
};
use abilayout_fuzz::{TARGETS, question, report, round_trip};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

const NAMES: [&str; 6] = ["a", "b", "c", "d", "C0", "_vptr$C1"];
const SIGNATURES: [&str; 3] = ["f()", "g()", "~"];
const SCALARS: [Builtin; 5] = [Builtin::Char, Builtin::Int, Builtin::LongLong, Builtin::Float, Builtin::Double];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = test(&mut Unstructured::new(data));
});

fn test(bytes: &mut Unstructured<'_>) -> Result<()> {
    let mut context = Context::new(bytes.choose(&TARGETS)?.clone());
    let mut types = Vec::from(SCALARS.map(|scalar| context.builtin(scalar).unwrap()));
    for number in 0..bytes.int_in_range(1..=12)? {
        let kind = if bytes.ratio(15, 16)? { RecordKind::Struct } else { RecordKind::Union };
        let class = context.declare_record(kind, Some(&format!("C{number}"))).unwrap();
        types.push(class);
        define(bytes, &mut context, class, &types)?;
        let (result, parameters) = (pick(bytes, &types)?, [class, pick(bytes, &types)?]);
        if let Ok(method) = context.method_type(class, Signature::new(result, &parameters)) {
            context.declare_function(&format!("f{number}"), method, None).unwrap();
        }
        let derived = match bytes.int_in_range(0..=7)? {
            1 => context.array(class, bytes.arbitrary::<Option<u8>>()?.map(u64::from)),
            2 => context.reference(class, ReferenceKind::Lvalue),
            3 => context.member_pointer(class, result, None),
            4 => context.base_type(class),
            _ => continue,
        };
        types.extend(derived);
    }
    question(&context);
    report(&context);
    round_trip(&context);
    Ok(())
}

/// Zero picks the newest type but one.
fn pick(bytes: &mut Unstructured<'_>, types: &[TypeId]) -> Result<TypeId> {
    Ok(types[(2 * types.len() - 2 - bytes.choose_index(types.len())?) % types.len()])
}

fn alignment(bytes: &mut Unstructured<'_>) -> Result<Option<Align>> {
    Ok(bytes.int_in_range(0..=31u8)?.checked_sub(24).map(|power| Align::new(1 << power).unwrap()))
}

fn define(bytes: &mut Unstructured<'_>, context: &mut Context, class: TypeId, types: &[TypeId]) -> Result<()> {
    let (mut bases, mut functions, mut fields) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..bytes.int_in_range(0..=3)? {
        let base = pick(bytes, types)?;
        bases.push(if bytes.arbitrary()? { BaseSpec::new_virtual(base) } else { BaseSpec::new(base) });
    }
    for _ in 0..bytes.int_in_range(0..=2)? {
        functions.push(VirtualFunction::new(bytes.choose(&SIGNATURES)?));
    }
    for _ in 0..bytes.int_in_range(0..=4)? {
        let mut field = FieldSpec::unnamed(pick(bytes, types)?);
        field.name = NAMES.get(bytes.choose_index(NAMES.len() + 1)?).copied();
        field.bit_width = bytes.arbitrary::<u8>()?.checked_sub(190).map(|width| Bits(width.into()));
        field.protection = *bytes.choose(&[Protection::Public, Protection::Private])?;
        (field.align, field.no_unique_address) = (alignment(bytes)?, bytes.arbitrary()?);
        fields.push(field);
    }
    let mut spec = ClassSpec::deriving(&bases).with_virtual_functions(&functions);
    (spec.record.align, spec.record.pack, spec.record.packed) =
        (alignment(bytes)?, alignment(bytes)?, bytes.arbitrary()?);
    spec.traits = traits(bytes)?;
    let _ = context.define_class(class, &spec, &fields);
    Ok(())
}

fn traits(bytes: &mut Unstructured<'_>) -> Result<ClassTraits> {
    let mut it = ClassTraits::default();
    let constructors = [&mut it.default_constructor, &mut it.other_constructors, &mut it.copy_constructor];
    let others = [&mut it.move_constructor, &mut it.copy_assignment, &mut it.move_assignment, &mut it.destructor];
    for special in constructors.into_iter().chain(others) {
        *special = *bytes.choose(&[Special::Implicit, Special::Deleted, Special::Defaulted, Special::Provided])?;
    }
    (it.pod, it.trivial_abi, it.empty_bases) = bytes.arbitrary()?;
    it.vtordisp = *bytes.choose(&[Vtordisp::WhereOverridden, Vtordisp::Never, Vtordisp::Always])?;
    Ok(it)
}
