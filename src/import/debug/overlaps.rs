//! Members of a struct that share bytes, which the table allows only to different variants.

use crate::types::{FieldRole, Member, Types};
use crate::units::{Bits, Bytes};

/// Finds the variants among fields that are listed in the order of the source: a new one starts where the offsets go back.
/// A field that overlaps no other belongs to all.
pub(super) fn number_variants(members: &mut [Member]) {
    let has_data = |member: &Member| member.role == FieldRole::Data && !member.size.is_zero();
    let mut order: Vec<usize> = (0..members.len()).filter(|&index| has_data(&members[index])).collect();
    order.sort_by_key(|&index| members[index].offset);
    let (mut overlaps, mut furthest) = (vec![false; members.len()], None::<usize>);
    for index in order {
        if let Some(earlier) = furthest.filter(|&earlier| members[earlier].end() > members[index].offset) {
            (overlaps[earlier], overlaps[index]) = (true, true);
        }
        furthest = furthest.filter(|&earlier| members[earlier].end() > members[index].end()).or(Some(index));
    }
    let (mut variant, mut end) = (1, Bits::ZERO);
    for (member, _) in members.iter_mut().zip(overlaps).filter(|pair| pair.1) {
        variant += u32::from(member.offset < end);
        (member.variant, end) = (variant, member.end());
    }
}

/// Cuts a class down to its data where C++ has put something else in its tail padding, or on top of it if it is empty.
pub(super) fn share_padding(types: &Types, size: Bytes, members: &mut [Member]) {
    let data_size = |member: &Member| match types.body(member.ty) {
        Some(body) if member.variant == 0 => body.data_end.bytes_up().bits().min(member.size),
        _ => member.size,
    };
    let first_variant = members.iter().filter(|member| member.variant != 0).map(|member| member.offset).min();
    for member in members.iter_mut() {
        // A base's own virtual bases are elsewhere in the derived class.
        let is_partial = member.role == FieldRole::Base
            && (data_size(member).is_zero()
                || first_variant.is_some_and(|start| start < member.end())
                || !types.virtual_bases_of(member.ty).is_empty());
        if is_partial || member.end() > size.bits() {
            member.size = data_size(member);
        }
    }
    if members.is_sorted_by(|a, b| a.end() <= b.offset) {
        return;
    }
    let has_room =
        |member: &Member| member.variant == 0 && member.role != FieldRole::Discriminant && !member.size.is_zero();
    let mut order: Vec<usize> = (0..members.len()).filter(|&index| has_room(&members[index])).collect();
    order.sort_by_key(|&index| (members[index].offset, data_size(&members[index])));
    // The members with data so far that reach furthest, and the empty one that may yet be covered.
    let (mut last, mut spare_variant) = (None::<usize>, members.iter().map(|member| member.variant).max().unwrap_or(0));
    for index in order {
        if let Some(earlier) = last.filter(|&earlier| members[earlier].end() > members[index].offset) {
            if data_size(&members[index]).is_zero() {
                members[index].size = Bits::ZERO;
                continue;
            }
            members[earlier].size = data_size(&members[earlier]);
            // `[[no_unique_address]]` can open padding deep inside a member. The two then overlap, as variants may.
            let may_overlap = types.record(members[earlier].ty).is_some();
            // A record that starts in the middle of a byte is described from that byte's start.
            let shares_byte = !members[earlier].end().is_whole_bytes() && types.record(members[index].ty).is_some();
            if members[earlier].end() > members[index].offset && (may_overlap || shares_byte) {
                for both in [earlier, index] {
                    spare_variant += 1;
                    members[both].variant = spare_variant;
                }
            }
        }
        last = last.filter(|&earlier| members[earlier].end() > members[index].end()).or(Some(index));
    }
}
