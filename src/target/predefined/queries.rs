//! What the compiler answers to `__has_attribute` and its kin, where that is the same for every target and version.

use std::ops::RangeInclusive;

use crate::target::Target;

const ATTRIBUTES: &str = "aligned alloc_align alloc_size always_inline artificial assume_aligned cleanup cold const \
    constructor destructor flatten format format_arg gnu_inline hot leaf malloc may_alias mode no_instrument_function \
    no_sanitize no_sanitize_address noinline nonnull nonstring nothrow packed pure returns_nonnull returns_twice section sentinel \
    transparent_union unavailable unused used vector_size visibility warn_unused_result weak";

const CLANG_ATTRIBUTES: &str = "annotate availability diagnose_if enable_if enum_extensibility ext_vector_type \
    internal_linkage noescape overloadable swift_name";

const GCC_ATTRIBUTES: &str = "access copy designated_init externally_visible noclone noipa optimize";

const BUILTINS: &str = "__builtin_add_overflow __builtin_alloca __builtin_assume_aligned __builtin_bswap16 \
    __builtin_bswap32 __builtin_bswap64 __builtin_choose_expr __builtin_clz __builtin_clzl __builtin_clzll \
    __builtin_constant_p __builtin_ctz __builtin_ctzl __builtin_ctzll __builtin_expect __builtin_expect_with_probability \
    __builtin_ffs __builtin_huge_val __builtin_inf __builtin_memcmp __builtin_memcpy __builtin_memset \
    __builtin_mul_overflow __builtin_nan __builtin_object_size __builtin_offsetof __builtin_popcount __builtin_popcountl \
    __builtin_popcountll __builtin_prefetch __builtin_strlen __builtin_sub_overflow __builtin_trap \
    __builtin_types_compatible_p __builtin_unreachable";

const CLANG_BUILTINS: &str = "__builtin_assume __builtin_debugtrap __builtin_rotateleft32 __builtin_unpredictable";

const C11_FEATURES: &str = "c_alignas c_alignof c_atomic c_generic_selections c_static_assert";

const FEATURES: &str = "attribute_deprecated_with_message attribute_unavailable_with_message enumerator_attributes";

const SANITIZERS: &str = "address_sanitizer memory_sanitizer thread_sanitizer undefined_behavior_sanitizer";

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

impl Target {
    /// The least and the greatest that `query(scope::name)` may be. The names have no underscores around them.
    pub(crate) fn answer(&self, query: &str, scope: Option<&str>, name: &str) -> Option<RangeInclusive<i64>> {
        let (is_gcc, exactly) = (self.is_gcc(), |value| Some(value..=value));
        let yes_if = |is_known: bool| exactly(is_known.into());
        match (query, scope) {
            _ if !self.has_known_macros() => None,
            ("__has_c_attribute", None) => {
                let dates = self.possible_versions().map(|version| self.standard_attribute(name, version).unwrap_or(0));
                Some(dates.clone().min()?..=dates.max()?)
            }
            ("__has_c_attribute", Some("gnu")) | ("__has_attribute", None) if is_listed(ATTRIBUTES, name) => exactly(1),
            // GCC gives the date of the standard's attribute.
            ("__has_attribute", None) if matches!(name, "deprecated" | "fallthrough" | "noreturn") => {
                Some(1..=if is_gcc { 202311 } else { 1 })
            }
            ("__has_attribute", None) if is_listed(CLANG_ATTRIBUTES, name) => yes_if(!is_gcc),
            ("__has_attribute", None) if is_listed(GCC_ATTRIBUTES, name) => yes_if(is_gcc),
            ("__has_builtin", None) if is_listed(BUILTINS, name) => exactly(1),
            ("__has_builtin", None) if is_listed(CLANG_BUILTINS, name) => yes_if(!is_gcc),
            ("__has_feature" | "__has_extension", None) => match name {
                _ if is_listed(C11_FEATURES, name) && self.c_standard() >= 2011 => exactly(1),
                _ if is_listed(FEATURES, name) => exactly(1),
                _ if is_listed(SANITIZERS, name) && !self.has_flag(&["-fsanitize="]) => exactly(0),
                "nullability" => yes_if(!is_gcc),
                "modules" | "objc_arc" => exactly(0),
                _ => None,
            },
            _ => None,
        }
    }

    /// The date that this version of the compiler gives for one of C23's attributes.
    fn standard_attribute(&self, name: &str, version: u32) -> Option<i64> {
        let gcc = Some(version).filter(|_| self.is_gcc());
        Some(match (name, gcc) {
            ("deprecated" | "fallthrough" | "maybe_unused" | "nodiscard" | "noreturn" | "_Noreturn", Some(14..)) => {
                202311
            }
            ("reproducible" | "unsequenced", Some(15..)) => 202311,
            ("deprecated", _) | ("fallthrough" | "maybe_unused", Some(12)) => 201904,
            ("fallthrough", _) => 201910,
            ("nodiscard", _) => 202003,
            ("maybe_unused", _) => 202106,
            ("noreturn" | "_Noreturn", None | Some(13)) => 202202,
            _ => return None,
        })
    }
}
