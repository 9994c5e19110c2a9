//! An LLVM that is newer than the newest that has been tested.
//!
//! It gets that one's IR, whose meaning LLVM keeps. What a release may change without notice is a data layout, so that
//! is taken from the LLVM itself, and must give every type the size and the alignment that the plans count on.

use super::module::{bitcode, parse};
use super::{Api, ModuleRef};
use crate::error::{Result, bail, error};
use crate::target::{NEWEST_LLVM, Target};

/// Refuses a newer LLVM that lays out types in another way, before a module is changed.
pub(super) fn check_data_layout(api: &Api, target: &Target, module: ModuleRef) -> Result<()> {
    if api.version <= NEWEST_LLVM {
        return Ok(());
    }
    let (triple, own) = (Api::copied(api.GetTarget(module)), Api::copied(api.GetDataLayoutStr(module)));
    let is_for_target = triple.is_empty() || target.is_platform_of(&triple);
    let (ours, theirs) =
        (target.data_layout(), if is_for_target && !own.is_empty() { own } else { upgraded(api, target)? });
    let lacking = |from, other| type_items(from).find(|&item| type_items(other).all(|it| it != item));
    if let Some(item) = lacking(&theirs, &ours).or(lacking(&ours, &theirs)) {
        let (version, triple, item) = (api.version, target.triple(), item.escape_debug());
        bail!(
            Unsupported,
            "LLVM {version} is newer than this release, and its data layout for {triple} differs from LLVM \
             {NEWEST_LLVM}'s in `{item}`, which could move a member"
        );
    }
    Ok(())
}

/// The data layout to give a module that [`check_data_layout`] has passed.
pub(in crate::llvm) fn data_layout(api: &Api, target: &Target) -> String {
    (api.version > NEWEST_LLVM).then(|| upgraded(api, target).ok()).flatten().unwrap_or_else(|| target.data_layout())
}

/// LLVM's bitcode reader brings an older release's data layout up to date.
fn upgraded(api: &Api, target: &Target) -> Result<String> {
    let version = api.version;
    let files = api.files.as_ref().map_err(|cause| {
        error!(
            Unsupported,
            "LLVM {version} is newer than this release, so give the module its data layout first: {cause}"
        )
    })?;
    let source = format!("target datalayout = \"{}\" target triple = \"{}\"", target.data_layout(), target.triple());
    let (first_context, module) = parse(api, files, source.as_bytes(), "the data layout")?;
    let bitcode = bitcode(files, module);
    files.ContextDispose(first_context);
    let (second_context, module) = parse(api, files, &bitcode, "the data layout")?;
    let layout = Api::copied(api.GetDataLayoutStr(module));
    files.ContextDispose(second_context);
    Ok(layout)
}

/// The items that can change a type. Those that cannot are about the stack, functions, symbols, native widths, and
/// address spaces that no C type is in. An item of an unknown kind counts.
fn type_items(layout: &str) -> impl Iterator<Item = &str> {
    layout.split('-').filter(|item| match item.strip_prefix('p').and_then(|rest| rest.split(':').next()) {
        Some(space) => matches!(space, "" | "0" | "270" | "271" | "272") || space.parse::<u32>().is_err(),
        None => !item.starts_with(['S', 'F', 'm', 'n']),
    })
}
