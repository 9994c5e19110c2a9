//! LLVM's data layout strings, as clang 16 to 23 print them.

use super::triple::{Arch, System, Triple};

/// The layout for every version, as [`for_llvm_version`] reads it.
fn items(triple: &Triple) -> String {
    const X86_POINTERS: &str = "p270:32:32 p271:32:32 p272:64:64";
    const AARCH64_POINTERS: &str = "p270:32:32>20 p271:32:32>20 p272:64:64>20";
    const AARCH64_REST: &str = "i64:64 i128:128 n32:64 S128 Fn32>19";
    const ARM: &str = "p:32:32 Fi8 i64:64 v128:64:128 a:0:32 n32 S64";
    const MIPS: &str = "i8:8:32 i16:16:32 i64:64";
    const HEXAGON: &str = "e m:e p:32:32:32 a:0 n16:32 i64:64:64 i32:32:32 i16:16:16 i1:8:8 f32:32:32 f64:64:64 \
        v32:32:32 v64:64:64 v512:512:512 v1024:1024:1024 v2048:2048:2048";
    const AMDGCN: &str = "e m:e p:64:64 p1:64:64 p2:32:32 p3:32:32 p4:64:64 p5:32:32 p6:32:32 p7:160:256:256:32 \
        p8:128:128:128:48 p9:192:256:256:32 i64:64 v16:16 v24:32 v32:32 v48:64 v96:128 v192:256 v256:256 v512:512 \
        v1024:1024 v2048:2048 n32:64 S32 A5 G1 ni:7:8:9";
    const WASM_REST: &str = "n32:64 S128 ni:1:10:20";
    let system = triple.system_for_llvm();
    let mangling = match system {
        System::Darwin => "m:o",
        System::Aix => "m:a",
        _ if system.is_like_windows() => "m:w",
        _ => "m:e",
    };
    let pointer = if triple.is_ilp32 { "p:32:32" } else { "" };
    let powerpc64 = match system {
        System::Aix => "i64:64 i128:128>20 n32:64 f64:32:64>22 S128 v256:256:256 v512:512:512",
        _ if system.is_linux() => "i64:64 i128:128>20 n32:64 S128 v256:256:256 v512:512:512",
        _ => "i64:64 i128:128>20 n32:64",
    };
    let quad = if system == System::Emscripten { "f128:64" } else { "" };
    match (triple.arch, system) {
        (Arch::X86_64, _) => {
            format!("e {mangling} {pointer} {X86_POINTERS} i64:64 i128:128>18 f80:128 n8:16:32:64 S128")
        }
        (Arch::X86, System::Darwin) => {
            format!("e m:o p:32:32 {X86_POINTERS} i128:128>18 f64:32:64 f80:128 n8:16:32 S128")
        }
        (Arch::X86, _) if system.is_like_windows() => {
            let f80 = if system == System::Msvc { 128 } else { 32 };
            format!("e m:x p:32:32 {X86_POINTERS} i64:64 i128:128>18 f80:{f80} n8:16:32 a:0:32 S32")
        }
        (Arch::X86, _) => format!("e m:e p:32:32 {X86_POINTERS} i128:128>18 f64:32:64 f80:32 n8:16:32 S128"),
        (Arch::AArch64, System::Darwin) => format!("e m:o {pointer} {AARCH64_POINTERS} {AARCH64_REST}"),
        (Arch::AArch64, System::Msvc | System::MinGw) => {
            format!("e m:w {AARCH64_POINTERS} p:64:64 i32:32 {AARCH64_REST}")
        }
        (Arch::AArch64, _) => format!("e m:e {AARCH64_POINTERS} i8:8:32 i16:16:32 {AARCH64_REST}"),
        (Arch::AArch64Be, _) => format!("E m:e {AARCH64_POINTERS} i8:8:32 i16:16:32 {AARCH64_REST}"),
        (Arch::Arm, System::Darwin) => "e m:o p:32:32 Fi8 f64:32:64 v64:32:64 v128:32:128 a:0:32 n32 S32".into(),
        (Arch::Arm, _) => format!("e {mangling} {ARM}"),
        (Arch::ArmBe, _) => format!("E m:e {ARM}"),
        (Arch::RiscV64, _) => "e m:e p:64:64 i64:64 i128:128 n32:64 S128".into(),
        (Arch::RiscV32, _) if triple.is_riscv_e() => "e m:e p:32:32 i64:64 n32 S32".into(),
        (Arch::RiscV32, _) => "e m:e p:32:32 i64:64 n32 S128".into(),
        (Arch::LoongArch64, _) => "e m:e p:64:64 i64:64 i128:128 n64<19 n32:64>19 S128".into(),
        (Arch::PowerPc64Le, _) => format!("e m:e Fn32>17 {powerpc64}"),
        (Arch::PowerPc64, _) if triple.has_elf_v2() => format!("E m:e Fn32>17 {powerpc64}"),
        (Arch::PowerPc64, _) => format!("E {mangling} Fi64>17 {powerpc64}"),
        (Arch::PowerPc, System::Aix) => "E m:a p:32:32 Fi32>17 i64:64 n32 f64:32:64>22".into(),
        (Arch::PowerPc, _) => "E m:e p:32:32 Fn32>17 i64:64 n32".into(),
        (Arch::S390x, _) => "E S64>23 m:e i1:8:16 i8:8:16 i64:64 f128:64 v128:64 a:8:16 n32:64".into(),
        (Arch::Sparc64, _) => "E m:e i64:64 i128:128>20 n32:64 S128".into(),
        (Arch::Wasm32, _) => format!("e m:e p:32:32 p10:8:8 p20:8:8 i64:64 i128:128>20 {quad} {WASM_REST}"),
        (Arch::Wasm64, _) => format!("e m:e p:64:64 p10:8:8 p20:8:8 i64:64 i128:128>20 {quad} {WASM_REST}"),
        (Arch::Avr, _) => "e P1 p:16:8 i8:8 i16:8 i32:8 i64:8 f32:8 f64:8 n8<21 n8:16>21 a:8".into(),
        (Arch::Mips, _) => format!("E m:m p:32:32 {MIPS} n32 S64"),
        (Arch::MipsLe, _) => format!("e m:m p:32:32 {MIPS} n32 S64"),
        (Arch::Mips64, _) => format!("E m:e {pointer} {MIPS} i128:128>20 n32:64 S128"),
        (Arch::Mips64Le, _) => format!("e m:e {pointer} {MIPS} i128:128>20 n32:64 S128"),
        (Arch::Sparc, _) => "E m:e p:32:32 i64:64 i128:128>20 f128:64 n32 S64".into(),
        (Arch::M68k, _) => "E m:e p:32:16:32 i8:8:8 i16:16:16 i32:16:32 n8:16:32 a:0:16 S16".into(),
        (Arch::Hexagon, _) => HEXAGON.into(),
        (Arch::Xtensa, _) => "e m:e p:32:32 i8:8:32 i16:16:32 i64:64 n32".into(),
        (Arch::Msp430, _) => "e m:e p:16:16 i32:16 i64:16 f32:16 f64:16 a:8 n8:16 S16".into(),
        (Arch::BpfLe, _) => "e m:e p:64:64 i64:64 i128:128 n32:64 S128".into(),
        (Arch::BpfBe, _) => "E m:e p:64:64 i64:64 i128:128 n32:64 S128".into(),
        (Arch::Nvptx64, _) => "e p6:32:32 i64:64 i128:128 i256:256 v16:16 v32:32 n16:32:64".into(),
        (Arch::Amdgcn, _) => AMDGCN.into(),
    }
}

/// The words of `items` that apply to a version. `item>N` is there from LLVM `N` on, and `item<N` before it.
pub(super) fn for_llvm_version(items: &str, llvm_version: u32) -> impl Iterator<Item = &str> {
    items.split_whitespace().filter_map(move |item| match item.split_once(['<', '>']) {
        Some((text, version)) => {
            let is_reached = version.parse().is_ok_and(|version: u32| llvm_version >= version);
            (is_reached == item.contains('>')).then_some(text)
        }
        None => Some(item),
    })
}

pub(super) fn data_layout(triple: &Triple, llvm_version: u32) -> String {
    for_llvm_version(&items(triple), llvm_version).collect::<Vec<_>>().join("-")
}
