//! The System V i386 psABI, 2.2 (<https://gitlab.com/x86-psABIs/i386-ABI>), and Microsoft's `cdecl`, `stdcall`,
//! `fastcall` and `thiscall` (<https://learn.microsoft.com/cpp/cpp/argument-passing-and-naming-conventions>).

mod classify;

mod passing;

pub(crate) use classify::plain_words;
pub(super) use passing::{I386, vector_registers};
pub(crate) use passing::{callee_pops_result_address, has_regparm_address};
