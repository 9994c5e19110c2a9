//! How compilers differ in the sizes and alignments of types. The examples are for x86-64 unless they name a target.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LayoutQuirks {
    /// A bit-field is first aligned, and then moved on if it straddles a unit: `{ char a; int b : 20 aligned(2); char
    /// c[2]; }` has 12 bytes, not 8. This selects the rules in `layout/gcc.rs`, which go together.
    pub aligns_bit_fields_before_fitting: bool,
    /// `_Alignof` promises no more than the largest scalar's alignment, unless an attribute asked for more: it is 16
    /// for a vector of 32 bytes.
    pub alignof_stops_at_biggest_align: bool,
    /// There is no vector of three `float`s, and none of `_Bool` or `_BitInt`.
    pub vectors_have_power_of_two_lanes: bool,
    /// Without a register for it, a vector of integers is aligned as one integer: on i386 `short vector_size(8)` is
    /// aligned to 4.
    pub integer_vectors_align_as_integers: bool,
    /// `_Atomic` may raise an alignment and never a size: `_Atomic struct { char a[3]; }` has 3 bytes, not 4.
    pub atomics_keep_their_size: bool,
    /// An array is built from the bare type under an atomic or a qualified typedef: `_Atomic(_Complex float) a[2]` is
    /// aligned to 4, not 8.
    pub arrays_drop_qualified_alignment: bool,
    /// An array is built before its own declaration's qualifier `_Atomic` applies: `_Atomic _Complex float a[2]` is
    /// aligned to 4, not 8.
    pub arrays_precede_the_atomic_qualifier: bool,
    /// `ms_struct packed { char a; int b : 3; }` has 5 bytes, not 8.
    pub ms_struct_bit_fields_obey_packed: bool,
    /// On i386 a lone `_BitInt(64)` is aligned to 8, as a `long long` is.
    pub eight_byte_bit_ints_are_long_long: bool,
    /// An object's size must fit `ptrdiff_t`, not only `size_t`: on i386 there is no `char a[1u << 31]`.
    pub objects_fit_ptrdiff: bool,

    // C++ classes.
    /// There is `[[clang::trivial_abi]]`.
    pub knows_trivial_abi: bool,
    /// A `[[no_unique_address]]` field keeps its class from being POD, so a derived class reuses the tail padding.
    pub no_unique_address_is_not_pod: bool,
    /// So does an unnamed bit-field that is private or protected.
    pub unnamed_bit_fields_have_protection: bool,
    /// `packed` on a class spares a reference and an array of non-POD classes too, and the class then counts as unpacked.
    pub packed_yields_to_any_non_pod_field: bool,
    /// An empty part ignores packing, aligns its class only by an attribute, leaves a run of bit-fields open, and may share
    /// the last byte of one: in
    /// `struct S : E { int a : 12; [[no_unique_address]] E e; }`, `e` is at 1, not 2.
    pub empty_parts_stand_aside: bool,
    /// A part that meets an empty class of its own type moves on by its type's alignment, even where it is packed.
    pub conflicts_step_by_the_types_alignment: bool,
    /// The data of a `[[no_unique_address]]` field ends with its last part: after the parts of an empty virtual base, and
    /// before the unused bytes of an `ms_struct` unit. Nothing keeps room for its tail padding.
    pub data_ends_with_the_last_part: bool,
    /// That data may end inside a last bit-field: `a : 7, b : 11` count as 2 bytes, not 3. Such a field is refused.
    pub data_may_end_inside_a_bit_field: bool,
    /// An empty class in the tail of such a field, or of a base that ends with one, is remembered only if the source file
    /// has an empty class as large as its offset. A class whose layout depends on that is refused.
    pub far_empty_classes_may_be_forgotten: bool,
    /// The empty classes in a base's virtual primary base keep others away from there, even if that has gone to another base.
    pub lost_primary_bases_leave_a_trace: bool,
    /// A class whose virtual bases add nothing to its size is as aligned as a base as they make it, unless only
    /// they have an `aligned` attribute.
    pub base_of_full_size_has_full_alignment: bool,
    /// Where alignment is strict, a record that is as large and aligned as an integer no longer counts as having that
    /// attribute, except as a base.
    pub integer_records_forget_aligned: bool,
    /// A class can be a virtual primary base though its empty fields, or its alignment, make it larger than a pointer.
    pub nearly_empty_ignores_size: bool,
    /// A part's own copy or move constructor keeps a class from being copied as bytes, even if that class has no such
    /// constructor: with `struct M { M(M &&); M(const M &) = default; }`, `struct { M m; ~S() = default; }` goes by address.
    pub unused_constructors_pin_a_class: bool,
    /// A class goes by address if only a base or a field keeps it from being copied and moved.
    pub deleted_in_a_part_pins_a_class: bool,
    /// Under `ms_struct`, the unused bits of a last bit-field's unit are skipped once more before a virtual base.
    pub last_unit_is_padded_twice: bool,

    // Microsoft's targets.
    /// `__declspec(align(N))` does not mean `aligned(N)`. It never lowers an alignment, and only N survives packing: under
    /// `pack(1)`, `__declspec(align(2)) struct { int a; }` is placed at a multiple of 2, not 4. On a bit-field it pads
    /// the record no further than the packing.
    pub declspec_align_is_not_aligned: bool,
    /// An element's size need not be a multiple of its alignment: after `typedef __declspec(align(8)) int t;`, `t a[3]`
    /// has 12 bytes.
    pub array_elements_may_be_misaligned: bool,
    /// `union { short a[]; }` has 2 bytes, not 4.
    pub unions_of_empty_arrays_fill_their_alignment: bool,
    /// `_Bool a : 8` is legal.
    pub bool_bit_fields_may_fill_a_byte: bool,
    /// A field can start at the empty base that ends the field before it, even if it starts with one of that type.
    pub empty_bases_of_fields_may_meet: bool,
}

impl LayoutQuirks {
    pub(super) const CLANG: Self = Self {
        aligns_bit_fields_before_fitting: false,
        alignof_stops_at_biggest_align: false,
        vectors_have_power_of_two_lanes: false,
        integer_vectors_align_as_integers: false,
        atomics_keep_their_size: false,
        arrays_drop_qualified_alignment: false,
        arrays_precede_the_atomic_qualifier: false,
        ms_struct_bit_fields_obey_packed: false,
        eight_byte_bit_ints_are_long_long: false,
        objects_fit_ptrdiff: false,
        knows_trivial_abi: true,
        no_unique_address_is_not_pod: false,
        unnamed_bit_fields_have_protection: false,
        packed_yields_to_any_non_pod_field: false,
        empty_parts_stand_aside: false,
        conflicts_step_by_the_types_alignment: false,
        data_ends_with_the_last_part: false,
        data_may_end_inside_a_bit_field: false,
        far_empty_classes_may_be_forgotten: false,
        lost_primary_bases_leave_a_trace: false,
        base_of_full_size_has_full_alignment: false,
        integer_records_forget_aligned: false,
        nearly_empty_ignores_size: false,
        unused_constructors_pin_a_class: false,
        deleted_in_a_part_pins_a_class: true,
        last_unit_is_padded_twice: false,
        declspec_align_is_not_aligned: false,
        array_elements_may_be_misaligned: false,
        unions_of_empty_arrays_fill_their_alignment: false,
        bool_bit_fields_may_fill_a_byte: false,
        empty_bases_of_fields_may_meet: false,
    };

    pub(super) const GCC: Self = Self {
        aligns_bit_fields_before_fitting: true,
        alignof_stops_at_biggest_align: true,
        vectors_have_power_of_two_lanes: true,
        integer_vectors_align_as_integers: true,
        atomics_keep_their_size: true,
        arrays_drop_qualified_alignment: true,
        arrays_precede_the_atomic_qualifier: true,
        ms_struct_bit_fields_obey_packed: true,
        eight_byte_bit_ints_are_long_long: true,
        objects_fit_ptrdiff: true,
        knows_trivial_abi: false,
        no_unique_address_is_not_pod: true,
        unnamed_bit_fields_have_protection: true,
        packed_yields_to_any_non_pod_field: true,
        empty_parts_stand_aside: true,
        conflicts_step_by_the_types_alignment: true,
        data_ends_with_the_last_part: true,
        data_may_end_inside_a_bit_field: true,
        far_empty_classes_may_be_forgotten: true,
        lost_primary_bases_leave_a_trace: true,
        base_of_full_size_has_full_alignment: true,
        integer_records_forget_aligned: false,
        nearly_empty_ignores_size: true,
        unused_constructors_pin_a_class: true,
        deleted_in_a_part_pins_a_class: false,
        last_unit_is_padded_twice: true,
        declspec_align_is_not_aligned: false,
        array_elements_may_be_misaligned: false,
        unions_of_empty_arrays_fill_their_alignment: false,
        bool_bit_fields_may_fill_a_byte: false,
        empty_bases_of_fields_may_meet: false,
    };

    /// What MSVC lacks follows clang.
    pub(super) const MSVC: Self = Self {
        declspec_align_is_not_aligned: true,
        array_elements_may_be_misaligned: true,
        unions_of_empty_arrays_fill_their_alignment: true,
        bool_bit_fields_may_fill_a_byte: true,
        empty_bases_of_fields_may_meet: true,
        ..Self::CLANG
    };
}
