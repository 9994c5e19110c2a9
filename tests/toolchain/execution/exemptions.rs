//! The calls that a run need not make in every direction, each by name. docs/differences.md describes them.

use abilayout::{Builtin, Compiler, Context, Convention, RecordKind, Type, TypeId};

use super::image::inspect;
use super::platform::Platform;
use super::program::{Call, Program};
use super::verdict::level;

/// The reasons for which a call with GCC's placement may have no LLVM signature, by the start of the triple.
const REFUSALS: &[(&str, &str)] = &[
    ("avr", "LLVM misplaces a lone byte"),
    ("i686", "it is in an MMX register"),
    ("i686", "LLVM cannot align the stack for it where the callee pops"),
    ("i686", "the attribute changes who pops its address"),
    ("x86_64", "LLVM has no wide vector registers in a variadic call"),
    ("armv7", "it goes back to a register that a vector skipped"),
    ("sparcv9", "it fills two registers from one part of a slot"),
    ("sparcv9", "after an empty record the registers and the stack are out of step"),
    ("sparcv9", "GCC's place for a vector is not known after an integer"),
    ("mips", "GCC's place for a vector is not known"),
    ("powerpc64", "GCC's place for a vector is not known"),
    ("sparc-", "GCC's place for a vector is not known"),
    ("m68k", "GCC's place for a vector is not known"),
    ("m68k", "which LLVM cannot name"),
];

/// The values that no `va_arg` can fetch from where clang puts them.
const CLANG_REFUSALS: &[(&str, &str)] = &[
    ("wasm", "each lane of a vector"),
    ("avr", "no such vector"),
    ("avr", "more room than they have"),
    ("avr", "the padding inside a member"),
    ("aarch64-unknown-none", "no such vector"),
    ("armv7-apple", "no such vector"),
    ("sparc-", "no such vector"),
    ("m68k", "no such vector"),
    ("m68k", "depends on where the arguments start"),
    ("msp430", "no such vector"),
    ("msp430", "depends on where the arguments start"),
    ("xtensa", "`va_start` for Xtensa"),
    ("bpf", "BPF has no variadic functions"),
    ("hexagon", "no such vector"),
    ("hexagon", "its `va_arg` can step over one"),
    ("mips", "as if it had a sign"),
];

pub fn may_be_refused(target: &abilayout::Target, error: &str) -> bool {
    let is_listed = |&(start, why): &(&str, &str)| target.triple().starts_with(start) && error.contains(why);
    let listed = if target.compiler() == Compiler::Gcc { REFUSALS } else { CLANG_REFUSALS };
    listed.iter().any(is_listed)
}

/// A type in a call.
#[derive(Clone, Copy)]
struct Value<'a> {
    context: &'a Context,
    ty: TypeId,
}

impl Value<'_> {
    fn kind(self) -> Type {
        inspect(self.context, self.ty)
    }

    fn size(self) -> u64 {
        self.context.layout(self.ty).map_or(0, |layout| layout.size.0)
    }

    fn align(self) -> u64 {
        self.context.layout(self.context.canonical(self.ty).unwrap()).map_or(1, |layout| layout.align.bytes().0)
    }

    /// With what a typedef makes of it.
    fn declared_align(self) -> u64 {
        self.context.layout(self.ty).map_or(1, |layout| layout.align.bytes().0)
    }

    /// Whether a typedef has lowered its alignment.
    fn is_loose(self) -> bool {
        self.declared_align() < self.align()
    }

    fn parts(self) -> Vec<Self> {
        let types = match self.kind() {
            Type::Atomic(ty)
            | Type::Complex(ty)
            | Type::Array { element: ty, .. }
            | Type::Vector { element: ty, .. } => vec![ty],
            Type::Record(_) => self.context.record(self.ty).unwrap().fields().map(|field| field.ty).collect(),
            _ => Vec::new(),
        };
        types.into_iter().map(|ty| Self { ty, ..self }).collect()
    }

    /// Whether it or anything in it passes a test.
    fn holds(self, test: fn(Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.holds(test))
    }

    fn is_record(self) -> bool {
        matches!(self.kind(), Type::Record(_))
    }

    fn is_union(self) -> bool {
        self.context.record(self.ty).is_ok_and(|record| record.kind() == RecordKind::Union)
    }

    /// Only the generator's transparent unions have members named `a`.
    fn is_transparent(self) -> bool {
        self.is_union() && self.context.locate(self.ty, "a").is_ok()
    }

    fn is_vector(self) -> bool {
        matches!(self.kind(), Type::Vector { .. })
    }

    fn is_one_int128(self) -> bool {
        self.is_vector() && self.size() == 16 && self.parts()[0].size() == 16
    }

    fn has_unused_lane(self) -> bool {
        matches!(self.kind(), Type::Vector { count, .. } if !count.is_power_of_two())
    }

    fn is_bit_int(self) -> bool {
        matches!(self.kind(), Type::BitInt { .. })
    }

    fn is_float(self) -> bool {
        use Builtin::*;
        matches!(self.kind(), Type::Builtin(Float16 | BFloat16 | Float | Double | LongDouble | Float128))
    }

    /// Whether it is a scalar, or is all filled by one.
    fn is_one_scalar(self) -> bool {
        let parts = self.parts();
        parts.is_empty() || parts.into_iter().any(|part| part.size() == self.size() && part.is_one_scalar())
    }

    /// Whether it is a record without data.
    fn is_empty(self) -> bool {
        let Ok(record) = self.context.record(self.ty) else {
            return matches!(self.kind(), Type::Array { .. }) && (self.size() == 0 || self.parts()[0].is_empty());
        };
        record.fields().all(|field| {
            if field.is_bit_field { field.name.is_none() } else { Self { ty: field.ty, ..self }.is_empty() }
        })
    }
}

/// The values of a call.
struct Values<'a> {
    result: Value<'a>,
    named: Vec<Value<'a>>,
    extra: Vec<Value<'a>>,
    convention: Convention,
    is_variadic: bool,
}

impl<'a> Values<'a> {
    fn is_microsofts(&self) -> bool {
        let is_windows = self.result.context.target().triple().contains("windows");
        self.convention == Convention::Microsoft || (is_windows && self.convention != Convention::SystemV)
    }

    fn callee_pops(&self) -> bool {
        use Convention::*;
        matches!(self.convention, Stdcall | StdcallRegparm(_) | Fastcall | Thiscall | Vectorcall)
    }

    fn named(&self, test: impl Fn(Value<'a>) -> bool) -> bool {
        self.named.iter().copied().any(test)
    }

    fn extra(&self, test: impl Fn(Value<'a>) -> bool) -> bool {
        self.extra.iter().copied().any(test)
    }

    fn any(&self, test: impl Fn(Value<'a>) -> bool) -> bool {
        test(self.result) || self.named(&test) || self.extra(&test)
    }
}

/// A kind of call on which a compiler's caller disagrees with its own callee, or on which it crashes.
struct Fault {
    compiler: Compiler,
    /// Texts, one of which the triple starts with.
    targets: &'static [&'static str],
    name: &'static str,
    applies: fn(&Values<'_>) -> bool,
    symptom: Symptom,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Symptom {
    /// The compiler's caller disagrees with its own callee.
    Disagrees,
    /// So do our two halves, since the fault is in the back end that compiles them from the same signature.
    DisagreesForUsToo,
    /// Its callee reads or writes in the wrong place, which its own caller can survive by luck.
    MissesOurs,
    /// The compiler agrees with itself, and our callee does not. Only another optimisation level can excuse that.
    InOurCallee,
    /// Only our caller is wrong, since the back end miscompiles it.
    InOurCaller,
    Crashes,
}

impl Symptom {
    /// Whether a fault that has this symptom can also show as `seen`.
    fn includes(self, seen: Self) -> bool {
        match self {
            Self::DisagreesForUsToo => !matches!(seen, Self::Crashes | Self::InOurCallee | Self::InOurCaller),
            Self::MissesOurs => matches!(seen, Self::MissesOurs | Self::Disagrees),
            _ => seen == self,
        }
    }
}

const fn clang(targets: &'static [&'static str], name: &'static str, applies: fn(&Values<'_>) -> bool) -> Fault {
    Fault { compiler: Compiler::Clang, targets, name, applies, symptom: Symptom::Disagrees }
}

const fn gcc(targets: &'static [&'static str], name: &'static str, applies: fn(&Values<'_>) -> bool) -> Fault {
    Fault { compiler: Compiler::Gcc, targets, name, applies, symptom: Symptom::Disagrees }
}

const fn llvm(targets: &'static [&'static str], name: &'static str, applies: fn(&Values<'_>) -> bool) -> Fault {
    Fault { symptom: Symptom::DisagreesForUsToo, ..clang(targets, name, applies) }
}

const fn hidden(fault: Fault) -> Fault {
    Fault { symptom: Symptom::MissesOurs, ..fault }
}

const fn crash(fault: Fault) -> Fault {
    Fault { symptom: Symptom::Crashes, ..fault }
}

const WIDE_VECTOR_IN_A_UNION: Fault = gcc(&["x86_64"], "a variadic union of a wide vector", |call| {
    call.extra(|value| value.size() >= 32 && value.holds(Value::is_union) && value.holds(Value::is_vector))
});

/// LLVM keeps the byte in `r30`, which it then uses to move the stack pointer.
const BYTE_IN_R30: Fault = Fault {
    symptom: Symptom::InOurCaller,
    ..gcc(&["avr"], "a promoted byte after many variadic arguments", |call| {
        call.extra.len() > 4 && call.extra(|value| value.size() == 1)
    })
};

/// LLVM starts it in an even register only at `-O0`, so clang's own code at two levels disagrees as well.
const WIDE_LANE_UNOPTIMISED: Fault = Fault {
    symptom: Symptom::InOurCallee,
    ..clang(&["aarch64", "arm64"], "a record of a vector of one `__int128`, at `-O0`", |call| {
        level() == 0 && call.named(|value| value.is_record() && value.holds(Value::is_one_int128))
    })
};

const FAULTS: &[Fault] = &[
    WIDE_LANE_UNOPTIMISED,
    BYTE_IN_R30,
    Fault { compiler: Compiler::Clang, ..BYTE_IN_R30 },
    hidden(clang(&["x86_64"], "a variadic union of a 16-byte vector that is aligned to more", |call| {
        let is_short = |part: Value<'_>| part.is_vector() && part.size() == 16;
        call.extra(|value| value.size() >= 32 && value.holds(Value::is_union) && value.holds(is_short))
    })),
    clang(&["x86_64"], "a union with data where its largest member has padding", |call| {
        call.any(|value| value.size() <= 16 && value.holds(|union| union.is_union() && union.holds(Value::is_float)))
    }),
    clang(&["x86_64"], "a variadic record after a named atomic scalar", |call| {
        call.named(|value| matches!(value.kind(), Type::Atomic(_))) && call.extra(|value| value.size() > 8)
    }),
    clang(&["x86_64", "aarch64", "arm64"], "a variadic vector of `__int128`", |call| {
        call.extra(|value| value.holds(|vector| vector.is_vector() && vector.parts()[0].size() == 16))
    }),
    clang(&["arm", "thumb", "aarch64"], "a homogeneous union with data under a vector's unused lane", |call| {
        call.any(|value| value.holds(Value::is_union) && value.holds(Value::has_unused_lane))
    }),
    clang(
        &[
            "i686",
            "aarch64-pc-windows",
            "aarch64-unknown-none",
            "aarch64_be",
            "arm",
            "thumb",
            "powerpc",
            "s390x",
            "sparcv9",
        ],
        "a variadic vector",
        |call| call.extra(Value::is_vector),
    ),
    clang(&["i686"], "a union whose members' sizes add up to its own", |call| {
        call.extra(|value| {
            value.is_union() && value.parts().iter().map(|part| part.size()).sum::<u64>() == value.size()
        })
    }),
    clang(&["i686"], "a variadic `__float128`", |call| call.extra(|value| value.is_float() && value.size() == 16)),
    clang(&["aarch64-pc-windows"], "a variadic value of two doublewords", |call| {
        call.extra(|value| (9..=16).contains(&value.size()))
    }),
    clang(&["aarch64-pc-windows", "riscv", "loongarch"], "a variadic empty record", |call| call.extra(Value::is_empty)),
    clang(&["arm64-apple"], "a variadic homogeneous aggregate that is aligned to 16", |call| {
        call.extra(|value| {
            let has_quadwords = value.holds(|vector| vector.is_vector() && vector.size() == 16);
            value.is_record() && (has_quadwords || (value.align() >= 16 && value.holds(Value::is_float)))
        })
    }),
    clang(&["sparcv9"], "a variadic aggregate with a `float`", |call| {
        call.extra(|value| {
            value.size() <= 16 && !value.is_float() && value.holds(|part| part.is_float() && part.size() == 4)
        })
    }),
    clang(&["sparcv9"], "a variadic value that is aligned to 16 or more", |call| {
        call.extra(|value| value.align() >= 16)
    }),
    clang(&["riscv", "loongarch", "sparcv9"], "a variadic `_BitInt` of two registers", |call| {
        call.extra(|value| value.is_bit_int() && value.size() > 4)
    }),
    llvm(&["sparc", "powerpc-", "arm", "xtensa"], "a vector of narrow integers that ends on the stack", |call| {
        call.named(|value| value.is_vector() && value.parts()[0].size() < 4)
    }),
    clang(&["i686", "powerpc-"], "a variadic `_BitInt` of over 64 bits", |call| {
        call.extra(|value| value.is_bit_int() && value.size() > 8)
    }),
    clang(&["powerpc64-"], "a variadic record of one vector of 64-bit lanes", |call| {
        call.extra(|value| {
            value.size() == 16 && value.holds(|vector| vector.is_vector() && vector.parts()[0].size() >= 8)
        })
    }),
    clang(&["aarch64_be", "armeb", "powerpc-", "mips", "wasm"], "a variadic transparent union", |call| {
        call.extra(Value::is_transparent)
    }),
    crash(clang(&["powerpc-"], "a variadic complex value", |call| {
        call.extra(|value| matches!(value.kind(), Type::Complex(_)))
    })),
    hidden(clang(&["powerpc-"], "a variadic record that is aligned to 8 or more, on the stack", |call| {
        call.extra(|value| value.is_record() && value.align() >= 8)
    })),
    clang(&["riscv32"], "a variadic doubleword whose typedef lowers its alignment", |call| call.extra(Value::is_loose)),
    crash(clang(&["aarch64-pc-windows"], "a 16-bit float in a variadic call", |call| {
        call.is_variadic && call.any(|value| value.is_float() && value.size() == 2)
    })),
    clang(&["x86_64"], "a variadic vector or record with a flexible array, under Microsoft's convention", |call| {
        let is_flexible = |array: Value<'_>| matches!(array.kind(), Type::Array { count: None, .. });
        call.is_microsofts() && call.extra(|value| value.is_vector() || value.holds(is_flexible))
    }),
    llvm(&["i686"], "a float of 16 bytes that the callee pops", |call| {
        call.callee_pops() && call.named(|value| value.is_float() && value.size() == 16)
    }),
    llvm(&["i686"], "a float that takes an HVA's register under `vectorcall`", |call| {
        call.convention == Convention::Vectorcall
            && call.named(|value| !value.is_float() && value.size() <= 16 && value.holds(Value::is_float))
    }),
    hidden(clang(&["riscv", "loongarch"], "a struct whose bit-field's type reaches into a real", |call| {
        let has_bit_field = |value: Value<'_>| {
            value.context.record(value.ty).is_ok_and(|it| it.fields().any(|field| field.is_bit_field))
        };
        call.any(|value| value.size() <= 16 && value.holds(has_bit_field) && value.holds(Value::is_float))
    })),
    clang(&["riscv", "loongarch"], "a packed struct of a `_BitInt` and a real", |call| {
        call.any(|value| value.size() <= 16 && value.holds(Value::is_bit_int) && value.holds(Value::is_float))
    }),
    gcc(&["powerpc64-"], "a named vector in a variadic call", |call| call.is_variadic && call.named(Value::is_vector)),
    clang(&["powerpc-"], "a variadic `long double`", |call| call.extra(|value| value.is_float() && value.size() == 16)),
    gcc(&["sparcv9"], "a struct with a misaligned float", |call| {
        call.any(|value| value.is_record() && value.holds(|float| float.is_float() && float.is_loose()))
    }),
    clang(&["wasm"], "a variadic vector, or a record of one", |call| call.extra(|value| value.holds(Value::is_vector))),
    clang(&["wasm"], "a variadic number that is aligned to less than its size", |call| {
        call.extra(|value| {
            value.size() >= 8 && (value.is_loose() || value.align() < value.size()) && value.is_one_scalar()
        })
    }),
    llvm(&["avr"], "a byte that is over 63 bytes up the stack", |call| {
        call.named.iter().chain(&call.extra).map(|value| value.size()).sum::<u64>() > 63
    }),
    gcc(&["avr"], "a record of a vector", |call| call.any(|value| value.is_record() && value.holds(Value::is_vector))),
    crash(clang(&["avr"], "a parameter that is an empty record", |call| call.any(Value::is_empty))),
    clang(&["s390x"], "a variadic struct of a vector with unused lanes", |call| {
        call.extra(|value| value.holds(Value::has_unused_lane))
    }),
    gcc(&["x86_64"], "a union or a nested struct with a vector of one `__int128`", |call| {
        call.any(|value| value.is_record() && value.holds(Value::is_one_int128))
    }),
    crash(WIDE_VECTOR_IN_A_UNION),
    WIDE_VECTOR_IN_A_UNION,
    gcc(&["sparcv9"], "a variadic call with a named empty record", |call| {
        call.is_variadic && call.named(|value| value.size() == 0)
    }),
    gcc(&["x86_64"], "a variadic union or open-ended struct that is aligned to 16, in general registers", |call| {
        let is_block = |part: Value<'_>| part.is_union() || matches!(part.kind(), Type::Array { count: None, .. });
        call.extra(|value| value.size() == 16 && value.align() == 16 && value.holds(is_block))
    }),
    clang(&["x86_64"], "a variadic `long double` under `-malign-double`", |call| {
        call.extra(|value| value.is_float() && value.size() == 16 && value.align() == 8)
    }),
    clang(&["powerpc-"], "a variadic `_BitInt` of under 32 bits", |call| {
        call.extra(|value| value.is_bit_int() && value.size() < 4)
    }),
    hidden(clang(&["i686"], "a vector wider than the registers that the callee pops", |call| {
        call.callee_pops() && call.named(|value| value.is_vector() && value.size() > 16)
    })),
    gcc(&["armv7"], "a result of several `__bf16`s", |call| {
        call.result.size() > 2 && call.result.holds(|part| part.kind() == Type::Builtin(Builtin::BFloat16))
    }),
    hidden(gcc(&["x86_64"], "a variadic value that goes by address under `ms_abi`", |call| {
        call.is_microsofts() && call.extra(|value| !matches!(value.size(), 1 | 2 | 4 | 8) || value.is_vector())
    })),
    gcc(&["x86_64"], "an empty record under Microsoft's convention", |call| {
        call.is_microsofts() && (call.named(Value::is_empty) || call.extra(Value::is_empty))
    }),
    gcc(&["aarch64"], "a variadic vector of floats of under 8 bytes", |call| {
        call.extra(|value| value.is_vector() && value.size() < 8 && value.holds(Value::is_float))
    }),
    gcc(&["powerpc-", "sparc", "mips"], "a variadic transparent union", |call| call.extra(Value::is_transparent)),
    crash(clang(&["sparc-", "xtensa"], "a variadic transparent union", |call| call.extra(Value::is_transparent))),
    clang(&["mips64"], "a variadic complex float or `__int128`", |call| {
        call.extra(|value| match value.kind() {
            Type::Complex(_) => value.holds(Value::is_float),
            kind => matches!(kind, Type::Builtin(Builtin::Int128 | Builtin::UnsignedInt128)),
        })
    }),
    clang(&["mips64"], "a variadic quadword after a named complex value or `__int128`", |call| {
        let is_miscounted = |value: Value<'_>| match value.kind() {
            Type::Complex(_) => true,
            _ => value.size() == 16 && value.parts().is_empty() && !value.is_float(),
        };
        call.named(is_miscounted) && call.extra(|value| value.align() >= 16)
    }),
    clang(&["aarch64-unknown-none-softfloat"], "a variadic record that asks to be aligned to 16", |call| {
        call.extra(|value| value.is_record() && value.align() == 16)
    }),
    clang(&["mips64"], "a result of floats, one of which is misaligned", |call| {
        call.result.is_record() && call.result.holds(|float| float.is_float() && float.is_loose())
    }),
    gcc(&["mips64"], "a variadic vector of one float", |call| {
        call.extra(|value| value.is_vector() && value.size() == 4 && value.holds(Value::is_float))
    }),
    llvm(&["hexagon"], "a variadic function with a named record on the stack", |call| {
        call.is_variadic && call.named(|value| value.size() > 8)
    }),
    clang(&["xtensa"], "a packed record", |call| {
        call.any(|value| value.align() < 4 && value.holds(|part| part.align() >= 4))
    }),
    gcc(&["sparcv9"], "a struct with vectors of 1 or 2 bytes", |call| {
        call.any(|value| value.is_record() && value.holds(|vector| vector.is_vector() && vector.size() <= 2))
    }),
    crash(gcc(&["sparcv9"], "a small record of floats", |call| {
        call.any(|value| value.is_record() && value.size() <= 16 && value.holds(Value::is_float))
    })),
    gcc(&["x86_64"], "an array of complex halves", |call| {
        let is_halves = |value: Value<'_>| {
            matches!(value.kind(), Type::Complex(_)) && value.size() == 4 && value.holds(Value::is_float)
        };
        call.any(|value| value.is_record() && value.size() <= 16 && value.holds(is_halves))
    }),
    hidden(gcc(&["riscv"], "a `_Float16` that GCC 13 does not NaN-box", |call| {
        call.result.context.target().compiler_version() == Some(13)
            && call.result.holds(|part| part.is_float() && part.size() == 2)
    })),
    gcc(&["mips-", "mipsel"], "a doubleword whose typedef lowers its alignment", |call| call.any(Value::is_loose)),
    clang(&["mips"], "a variadic value whose typedef lowers its alignment", |call| call.extra(Value::is_loose)),
    clang(&["mips-", "mips64-"], "a variadic vector of under a word", |call| {
        call.extra(|value| value.is_vector() && value.size() < 8)
    }),
    clang(&["sparc-"], "a variadic `long double`", |call| call.extra(|value| value.is_float() && value.size() == 16)),
    llvm(&["sparc-"], "a vector result", |call| call.result.is_vector()),
    crash(clang(&["sparc-", "avr", "msp430", "xtensa"], "a variadic vector", |call| call.extra(Value::is_vector))),
    clang(&["hexagon"], "a variadic vector", |call| call.extra(Value::is_vector)),
    hidden(clang(&["hexagon", "wasm"], "a variadic empty record", |call| call.extra(Value::is_empty))),
    clang(&["hexagon"], "a variadic aggregate that is aligned to less than its slot", |call| {
        call.extra(|value| {
            !value.parts().is_empty() && (value.align() < 4 || (value.size() <= 8 && value.align() < value.size()))
        })
    }),
    crash(gcc(&["m68k"], "two variadic `float`s, on whose conversions LLVM crashes", |call| {
        call.extra.iter().filter(|value| value.holds(Value::is_float) && value.size() == 4).count() > 1
    })),
    crash(clang(&["msp430"], "a variadic complex value", |call| {
        call.extra(|it| matches!(it.kind(), Type::Complex(_)))
    })),
    llvm(&["xtensa"], "a variadic function", |call| call.is_variadic),
    clang(&["avr", "msp430"], "a variadic aggregate", |call| {
        call.extra(|value| !value.parts().is_empty() || value.is_record())
    }),
    crash(gcc(&["loongarch", "riscv"], "a struct of a real and a `_BitInt` of over 128 bits", |call| {
        call.any(|value| value.holds(Value::is_float) && value.holds(|part| part.is_bit_int() && part.size() > 16))
    })),
    crash(gcc(&["s390x"], "some calls with a `_BitInt` of over 128 bits", |call| {
        call.named(|value| value.is_bit_int() && value.size() > 16)
    })),
    gcc(&["arm", "riscv", "sparcv9"], "a variadic empty record", |call| call.extra(|value| value.size() == 0)),
];

/// The name of a fault of the platform's compiler that gives a call this symptom.
pub fn compilers_fault(platform: &Platform, program: &Program, call: &Call, symptom: Symptom) -> Option<&'static str> {
    let mut values = program.values(call).into_iter().map(|ty| Value { context: &program.context, ty });
    let signature = program.function(call).signature();
    let (result, named) = (values.next()?, values.by_ref().take(signature.parameters.len()).collect());
    let values = Values {
        result,
        named,
        extra: values.collect(),
        convention: signature.convention,
        is_variadic: signature.is_variadic,
    };
    let is_for_platform = |fault: &&Fault| {
        fault.compiler == platform.compiler
            && fault.targets.iter().any(|start| platform.machine.triple.starts_with(start))
    };
    FAULTS
        .iter()
        .filter(is_for_platform)
        .filter(|fault| fault.symptom.includes(symptom))
        .find(|fault| (fault.applies)(&values))
        .map(|fault| fault.name)
}
