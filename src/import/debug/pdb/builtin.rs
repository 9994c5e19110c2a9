//! The types that CodeView builds in. The low byte of such an index is the type, and the next can make it a pointer.

use super::leaves::Index;
use crate::import::debug::node::{Encoding, Scalar};
use crate::units::Bytes;

pub(super) const VOID: Index = 0x03;

/// A near pointer to `void`, which no target with CodeView has otherwise.
pub(super) const NULL_POINTER: Index = 0x103;

/// The type that it points to, and the size of the pointer.
pub(super) fn pointer(index: Index) -> Option<(Index, Bytes)> {
    match index >> 8 {
        4 => Some((index & 0xff, Bytes(4))),
        6 => Some((index & 0xff, Bytes(8))),
        _ => None,
    }
}

pub(super) fn scalar(index: Index) -> Option<Scalar<'static>> {
    use Encoding::*;
    let (name, encoding, size) = match index {
        0x08 => ("HRESULT", Signed, 4),
        0x70 => ("char", Signed, 1),
        0x10 | 0x68 => ("signed char", Signed, 1),
        0x20 | 0x69 => ("unsigned char", Unsigned, 1),
        0x71 => ("wchar_t", Unsigned, 2),
        0x7c => ("char8_t", Unsigned, 1),
        0x7a => ("char16_t", Unsigned, 2),
        0x7b => ("char32_t", Unsigned, 4),
        0x11 | 0x72 => ("short", Signed, 2),
        0x21 | 0x73 => ("unsigned short", Unsigned, 2),
        0x74 => ("int", Signed, 4),
        0x75 => ("unsigned int", Unsigned, 4),
        0x12 => ("long", Signed, 4),
        0x22 => ("unsigned long", Unsigned, 4),
        0x13 | 0x76 => ("long long", Signed, 8),
        0x23 | 0x77 => ("unsigned long long", Unsigned, 8),
        0x14 | 0x78 => ("__int128", Signed, 16),
        0x24 | 0x79 => ("unsigned __int128", Unsigned, 16),
        0x46 => ("_Float16", Float, 2),
        0x40 | 0x45 => ("float", Float, 4),
        0x41 => ("double", Float, 8),
        // Clang gives MinGW's x87 `long double` this index too.
        0x43 => ("float of 16 bytes", Other, 16),
        0x56 => ("complex _Float16", ComplexFloat, 4),
        0x50 => ("complex float", ComplexFloat, 8),
        0x51 => ("complex double", ComplexFloat, 16),
        0x30 => ("_Bool", Boolean, 1),
        0x31 => ("__bool16", Boolean, 2),
        0x32 => ("__bool32", Boolean, 4),
        0x33 => ("__bool64", Boolean, 8),
        _ => return None,
    };
    Some(Scalar { name: name.into(), encoding, size: Bytes(size), width: None, byte_order: None })
}
