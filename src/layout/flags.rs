//! What a build's flags ask of every record.

use crate::target::RecordRules;
use crate::types::{BitFieldRules, RecordSpec, Types};
use crate::units::Align;

/// A record's own attributes and pragmas, with the flags' defaults for what they leave open.
pub(crate) fn with_defaults(types: &Types, spec: &RecordSpec, is_built_in: bool) -> RecordSpec {
    let facts = types.facts();
    let is_packed = facts.every_record_is_packed && !is_built_in;
    let is_ignored = |pack: Align| {
        let is_large = facts.records == RecordRules::Microsoft && pack.bytes() > facts.pointer;
        is_packed || (is_large && facts.large_pack_yields_to_flags)
    };
    let rules =
        facts.ms_struct_by_default.map(|is_on| if is_on { BitFieldRules::Microsoft } else { BitFieldRules::Gnu });
    RecordSpec {
        packed: spec.packed || is_packed,
        pack: spec.pack.filter(|&pack| !is_ignored(pack)).or(facts.pack_of_flags),
        bit_fields: spec.bit_fields.or(rules),
        ..*spec
    }
}
