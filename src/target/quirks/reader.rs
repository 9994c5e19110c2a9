//! How compilers differ in reading the same C. The examples are for x86-64 unless they name a target, and write `aligned(2)`
//! for `__attribute__((aligned(2)))`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ReaderQuirks {
    /// Attributes apply to a type in turn: `struct aligned(16) s { char a; } aligned(4)` is aligned to 4, and
    /// `vector_size` and `mode` undo an earlier `aligned`.
    pub last_alignment_wins: bool,
    /// An attribute inside a declarator is on the type at that place, not on the declaration: `int *aligned(2) p` is
    /// aligned to 2.
    pub attributes_stay_on_derived_types: bool,
    /// `_Alignof(int aligned(8))` is 8.
    pub type_names_obey_aligned: bool,
    /// After `struct packed s;` the definition of `struct s` is packed.
    pub forward_declarations_give_attributes: bool,
    /// `typedef struct s t aligned(1);` before the definition of `struct s` gets the alignment of that record.
    pub early_typedefs_rise_to_record_alignment: bool,
    /// `aligned(8) struct { int a; };` aligns the anonymous member. Otherwise only `_Alignas` does.
    pub anonymous_members_take_attributes: bool,
    /// On MinGW, `struct s { struct t { int a; }; };` has a member, as under Microsoft's extensions.
    pub mingw_has_named_anonymous_members: bool,
    /// In `struct s { t; };` the member has the alignment of the typedef `t`, not that of its record.
    pub named_anonymous_members_keep_typedef: bool,
    /// After `typedef int t[] aligned(8);` a member of the type `t` is aligned to 4.
    pub flexible_arrays_drop_typedef_alignment: bool,
    /// `enum aligned(8) { A }` is aligned to 8.
    pub enums_obey_aligned: bool,
    /// `enum mode(byte) { A }` is signed, though it has no negative value.
    pub enums_with_mode_are_signed: bool,
    /// `enum mode(HI) e : int { A }` has 2 bytes.
    pub fixed_enums_obey_mode: bool,
    /// In `enum { A, B = 1L << 40 }`, `A` is still an `int`, as before C23.
    pub enumerators_are_int_one_by_one: bool,
    /// `9223372036854775808` is an `__int128` where there is one, and else a `long long`. Otherwise it is unsigned.
    pub large_decimals_stay_signed: bool,
    /// On i386, `(long long)(void *)-1` is -1, not 4294967295.
    pub pointers_widen_with_sign: bool,
    /// `(1, 2)` is a constant.
    pub commas_make_constants: bool,
    /// On i386, `_Alignof(d)` is 8 for a `double d`, as `__alignof__` is, though `_Alignof(double)` is 4.
    pub alignof_expression_is_preferred: bool,
    /// `__alignof__(s.a)` is what the member's place guarantees, not what was asked of its place: on i386 it is 8 for a
    /// `double` that starts a record which is aligned to 8.
    pub alignof_member_is_guaranteed: bool,
    /// A calling convention finds its function through any pointers and arrays: `void (**__stdcall p)(void)`. Otherwise
    /// it looks through one pointer, and waits for one step.
    pub conventions_reach_through_derivations: bool,
    /// `<arm_neon.h>` relies on built-in names: `int8x8x2_t` on AArch64, and `__simd64_int8_t` on ARM.
    pub predeclares_neon_types: bool,
    /// `ext_vector_type`, `[[clang::...]]` and `#pragma clang attribute` are obeyed, not ignored.
    pub knows_clang_extensions: bool,
    /// `#pragma ms_struct` and `#pragma options align` are obeyed on every system.
    pub knows_darwin_pragmas: bool,
    /// `#pragma GCC target`, `#pragma GCC optimize` and the attribute `optimize` are obeyed, not ignored.
    pub options_change_within_a_file: bool,
    /// `struct s { char a; _Pragma("pack(1)") int b; }` has 5 bytes, not 8.
    pub pack_counts_at_closing_brace: bool,
    /// `#pragma pack(N)` works after `#define N 2`.
    pub pack_expands_macros: bool,
    /// Under `-fpack-struct=2`, `#pragma pack(0)` packs to 2.
    pub pack_zero_is_default: bool,
    /// `#pragma pack(1);` is obeyed, not ignored.
    pub pack_allows_semicolon: bool,
    /// `#pragma pack(pop, 2)` pops, and then packs to 2.
    pub pack_pop_takes_number: bool,
    /// `#pragma pack(pop, missing)` pops one entry, not none.
    pub pack_pops_for_unknown_label: bool,
}

impl ReaderQuirks {
    pub(super) const CLANG: Self = Self {
        last_alignment_wins: false,
        attributes_stay_on_derived_types: false,
        type_names_obey_aligned: false,
        forward_declarations_give_attributes: true,
        early_typedefs_rise_to_record_alignment: false,
        anonymous_members_take_attributes: true,
        mingw_has_named_anonymous_members: false,
        named_anonymous_members_keep_typedef: false,
        flexible_arrays_drop_typedef_alignment: false,
        enums_obey_aligned: true,
        enums_with_mode_are_signed: true,
        fixed_enums_obey_mode: true,
        enumerators_are_int_one_by_one: false,
        large_decimals_stay_signed: false,
        pointers_widen_with_sign: false,
        commas_make_constants: true,
        alignof_expression_is_preferred: false,
        alignof_member_is_guaranteed: true,
        conventions_reach_through_derivations: true,
        predeclares_neon_types: false,
        knows_clang_extensions: true,
        knows_darwin_pragmas: true,
        options_change_within_a_file: false,
        pack_counts_at_closing_brace: false,
        pack_expands_macros: true,
        pack_zero_is_default: true,
        pack_allows_semicolon: false,
        pack_pop_takes_number: true,
        pack_pops_for_unknown_label: false,
    };

    pub(super) const GCC: Self = Self {
        last_alignment_wins: true,
        attributes_stay_on_derived_types: true,
        type_names_obey_aligned: true,
        forward_declarations_give_attributes: false,
        early_typedefs_rise_to_record_alignment: true,
        anonymous_members_take_attributes: false,
        mingw_has_named_anonymous_members: true,
        named_anonymous_members_keep_typedef: true,
        flexible_arrays_drop_typedef_alignment: true,
        enums_obey_aligned: false,
        enums_with_mode_are_signed: false,
        fixed_enums_obey_mode: false,
        enumerators_are_int_one_by_one: true,
        large_decimals_stay_signed: true,
        pointers_widen_with_sign: true,
        commas_make_constants: false,
        alignof_expression_is_preferred: true,
        alignof_member_is_guaranteed: false,
        conventions_reach_through_derivations: false,
        predeclares_neon_types: true,
        knows_clang_extensions: false,
        knows_darwin_pragmas: false,
        options_change_within_a_file: true,
        pack_counts_at_closing_brace: true,
        pack_expands_macros: false,
        pack_zero_is_default: false,
        pack_allows_semicolon: true,
        pack_pop_takes_number: false,
        pack_pops_for_unknown_label: true,
    };

    /// What MSVC lacks follows clang.
    pub(super) const MSVC: Self = Self { pointers_widen_with_sign: true, ..Self::CLANG };
}
