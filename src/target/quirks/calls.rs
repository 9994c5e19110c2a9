//! Where compilers depart from a psABI's calling convention, or fill a gap in it. Each field says what happens when it is
//! set.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CallQuirks {
    // Several ABIs.
    /// Each member of a record is an argument of its own: on AVR `{ char a, b; }` is in `r24` and `r22`, not `r24` and
    /// `r25`.
    pub members_are_separate_arguments: bool,
    /// There are `vectorcall`, `preserve_most`, `preserve_all` and `preserve_none`, and on ARM `pcs("aapcs-vfp")` with a
    /// soft float ABI.
    pub knows_clangs_conventions: bool,
    /// An `_Atomic` integer is not extended, and a record that holds an atomic is never taken apart: on x86-64
    /// `{ _Atomic int a; }` is on the stack.
    pub atomics_have_their_own_rules: bool,
    /// A record with a flexible array has no registers: on x86-64 `{ int n; int a[]; }` is on the stack, not in `rdi`.
    pub flexible_arrays_need_memory: bool,
    /// An unnamed bit-field is an integer, not padding: on x86-64 `{ float a; int : 8; }` is in `rdi`, not `xmm0`, and
    /// on ARM `{ int : 8; }` takes `r0`.
    pub unnamed_bit_fields_are_data: bool,
    /// A field of an empty class is data unless it is `[[no_unique_address]]`: on Apple's ARM64 `{ struct {} e; }` takes
    /// `x0`, though the class itself does not.
    pub fields_of_empty_classes_are_data: bool,
    /// On 64-bit PowerPC `{ int : 0; float a, b; }` is a homogeneous aggregate in C++, though not in C.
    pub classes_ignore_zero_width_bit_fields: bool,
    /// Microsoft's x86: a class that cannot be copied goes by address if it asks for any alignment, even 4 or less.
    pub any_alignment_keeps_a_class_off_the_stack: bool,
    /// An empty base at the start of a class counts towards its natural alignment, and an empty `[[no_unique_address]]`
    /// field does not. Otherwise it is the other way round.
    pub empty_bases_align_arguments: bool,
    /// On 64-bit PowerPC, a class of one float or vector goes in a register even if it cannot be copied as bytes.
    pub lone_elements_ignore_constructors: bool,
    /// A class with only a vtable pointer is empty, so a union can have it `[[no_unique_address]]` beside such an element.
    pub vtable_pointers_are_no_data: bool,
    /// A class that can be copied as bytes may lose its registers for a part that cannot.
    pub pinned_parts_affect_registers: bool,
    /// An empty record has no room on the stack: on SPARC64 `{}` takes a slot's registers, and what follows it in
    /// memory does not move.
    pub empty_records_take_no_memory: bool,
    /// An argument of no size moves the next one to its alignment: on ARM `(int, { long long a[0]; }, int)` skips `r1`.
    pub arguments_of_no_size_are_aligned: bool,
    /// The memory for a value that goes by address is aligned no more than the stack, and not at all for a result of no
    /// size: on s390x `aligned(64) { char a; }` is copied to a multiple of 8.
    pub temporaries_are_aligned_as_the_stack: bool,
    /// A struct, but no union, counts as the real, complex or vector member that fills it: on RISC-V
    /// `{ double a; int b[0]; }` is in `fa0`, though it cannot be flattened.
    pub structs_take_the_mode_of_their_one_member: bool,
    /// A vector that no register of the ABI holds is left to the back end, which may widen it or pass each lane by
    /// itself. It has no placement: `char vector_size(2)` as a result on AArch64, or any vector on PowerPC32.
    pub odd_vectors_have_no_abi: bool,
    /// A vector of one float has no register: on x86-64 `float vector_size(4)` is on the stack.
    pub vectors_of_one_float_need_memory: bool,
    /// A vector of floats of under 8 bytes has no general register: `_Float16 vector_size(4)` is in `xmm0` on x86-64,
    /// and on the stack on AArch64.
    pub short_vectors_of_floats_are_not_integers: bool,
    /// On ARM and AArch64, a packed record is aligned as the types of its own bit-fields: `packed { long long a : 8; }`
    /// starts in an even register on ARM.
    pub packed_bit_fields_align_arguments: bool,
    /// On ARM and AArch64, so is a record under `#pragma pack`.
    pub bit_fields_under_pragma_pack_align_arguments: bool,
    /// A homogeneous union can travel as the member that stands for it in its outline, even if that is empty: on AArch64
    /// `union { struct { int : 32; } a; float b; }` comes back in `x0`, not `v0`. It has no placement.
    pub empty_members_hide_homogeneous_ones: bool,
    /// Code reads all the byte of a `_Bool` that is not extended, as on RISC-V in `{ _Bool a; float b; }`, and not only
    /// its lowest bit.
    pub bools_fill_their_byte: bool,
    /// Code counts on a `_BitInt` being extended by its own sign, in every register that has a part of it: on LoongArch
    /// `unsigned _BitInt(20)` has zeros above it, and on ARM `_BitInt(40)` has its sign in all the rest of `r1`.
    pub bit_ints_are_always_extended: bool,
    /// On x86 any bits can be above a narrow `_BitInt`, such as the padding of the member that it came from.
    pub bit_ints_may_arrive_unextended: bool,

    // x86-64.
    /// An array has its first element's classes in every eightbyte: `{ struct { short i; _Float16 a, b; } x[2]; }` is
    /// INTEGER twice.
    pub arrays_repeat_their_first_element: bool,
    /// An array of over 16 bytes has no class, where it should have MEMORY: with AVX, `union { __m256 a; float b[8]; }`
    /// is in `ymm0`.
    pub wide_arrays_have_no_class: bool,
    /// The padding after a union's vector is SSEUP too: with AVX, a union of an `__m128` that is aligned to 32 is in `ymm0`.
    pub padding_continues_a_vector: bool,
    /// A misaligned record does not put the one that holds it in memory, unless a scalar in it is misaligned:
    /// `packed { char a; aligned(2) struct { char b; } c; }` is in `rdi`.
    pub only_scalars_must_be_aligned: bool,
    /// A first eightbyte of one `__bf16` or two halves is INTEGER before a short second one, and so is that of a union
    /// with a `__float128`: `{ __bf16 a; aligned(8) int b; }` is in `rdi` and `rsi`.
    pub narrow_floats_move_to_general_registers: bool,
    /// In a variadic call even a named `__m256` is on the stack, not in `ymm0`.
    pub variadic_calls_have_no_wide_vector_registers: bool,
    /// Under `ms_abi` on another system, the x87's `long double` comes back in `st0`, not in memory.
    pub ms_abi_keeps_the_systems_long_double: bool,
    /// Under `sysv_abi` on Windows, the x87's `long double` comes back in memory, not in `st0`.
    pub windows_has_no_x87_results: bool,
    /// Under Microsoft's convention a `_Float16` is in `rcx`, not `xmm0`.
    pub ms_abi_passes_halves_as_integers: bool,
    /// So is a `__bf16`.
    pub ms_abi_passes_bfloats_as_integers: bool,
    /// Under Microsoft's convention `__m256` comes back in memory, not in `ymm0`.
    pub ms_abi_returns_only_128_bits: bool,
    /// Under Microsoft's convention `__float128` comes back in memory, not in `xmm0`.
    pub ms_abi_returns_float128_in_memory: bool,

    // i386.
    /// A record that holds a 16-byte vector or a `__float128` has its own alignment on the stack, not 4.
    pub aligned_scalars_align_their_records: bool,
    /// Under `fastcall`, whatever is held as integers uses up registers, and the result's address is in `ecx`:
    /// `(long long, int)` has the `int` on the stack. Machine modes also decide `regparm`, and which small records come
    /// back in registers: an empty one does not.
    pub fastcall_follows_machine_modes: bool,
    /// `ms_abi` has the caller pop the address of a result in memory, and `sysv_abi` the callee, on any system.
    pub abi_attributes_choose_who_pops: bool,
    /// A named union whose members' sizes add up to its own takes only its largest member's room:
    /// `aligned(8) union { float a, b; }` has 4 bytes of the stack.
    pub padded_unions_are_cut_short: bool,
    /// `_BitInt(65)` is on the stack, and does not go by address.
    pub wide_bit_ints_are_passed_as_records: bool,

    // ARM and AArch64.
    /// `{ __bf16 a, b; }` is in `x0`, not `v0` and `v1`.
    pub aarch64_bfloats_are_not_homogeneous: bool,
    /// `{ __bf16 a, b; }` is in `s0` and `s1`, not `r0`.
    pub arm_bfloats_are_homogeneous: bool,
    /// On ARM's stack, a homogeneous aggregate of doubles is aligned to 8 even if they are `aligned(4)`.
    pub homogeneous_aggregates_align_as_their_members: bool,
    /// On ARM, each member of `{ float a, b; struct {} c[1]; }` looks for a register by itself, so it can be split.
    pub empty_arrays_take_homogeneous_aggregates_apart: bool,

    // RISC-V and LoongArch.
    /// `{ float a; union {} b; int c; }` and `{ float a, b; int c[0]; }` follow the integer convention.
    pub empty_unions_and_arrays_stop_flattening: bool,
    /// Even so, a union of no size and an array of elements of no size are ignored: `{ float a; union {} b; int c; }` is
    /// in `fa0` and `a0`.
    pub unions_and_elements_of_no_size_are_ignored: bool,
    /// So is every member of no size but a flexible array: `{ float a, b; int c[0]; }` is in `fa0` and `fa1`.
    pub members_of_no_size_are_ignored: bool,
    /// C++'s empty union, which has a byte, is never ignored: `{ float a; union {} b; }` is in `a0`, not `fa0`.
    pub empty_unions_of_cpp_stop_flattening: bool,
    /// On RISC-V, `{ float a; int : 0; float b; }` follows the integer convention.
    pub zero_width_bit_fields_stop_flattening: bool,
    /// `{ _Complex int a; }` takes two integer registers, not one.
    pub complex_integers_are_flattened: bool,
    /// A flattened bit-field's register has as many bytes as its type, and the real's has those after them:
    /// all of `{ long a : 20; float b; }` is in `a0`.
    pub flattened_bit_fields_fill_their_type: bool,
    /// A flattened bit-field whose type fits a register is the smallest integer that holds it: `{ long a : 9; float b; }`
    /// has two bytes in `a0`.
    pub flattened_bit_fields_shrink_to_their_width: bool,
    /// A transparent union comes back as its first member would, so one of `short`s is extended.
    pub results_see_through_transparent_unions: bool,
    /// The IR has `{ char a[3]; }` as an `i24`, and not as a whole register. The placement is the same.
    pub small_aggregates_are_narrow_integers: bool,

    // BPF.
    /// A result of up to 16 bytes is in `r0` and `r2`, even an aggregate.
    pub bpf_results_take_two_registers: bool,

    // PowerPC32.
    /// `_Complex double` is in `r3` to `r6`, and does not go by address.
    pub complex_values_are_words: bool,

    // SPARC64.
    /// A value's floats are the aligned ones of its outline, so `union { double a; long b; }` is in `f0`, not `o0`.
    pub floats_are_found_in_the_outline: bool,
    /// Whether an aligned record skips a slot is decided by a count that misses floats and what scalars skipped: in
    /// `(float, { __int128 a; })` the record starts in `o1`.
    pub slots_are_miscounted: bool,
    /// A complex integer or a vector of under 8 bytes is at the end of its slot, as a scalar is.
    pub only_records_are_left_justified: bool,
    /// A record that has the size and the alignment of an integer is not taken apart past the sixth slot, nor if it is one
    /// slot that starts with an integer: all of `aligned(8) { int a; float b; }` is in `o0`.
    pub integer_records_stay_whole: bool,
    /// A transparent union of `short`s is at the start of its slot, as any union is, and not where a `short` would be.
    pub transparent_unions_are_left_justified: bool,

    // MIPS, SPARC32 and m68k.
    /// On MIPS a word is passed over by a count that can differ from the real one. On n64 nothing is before an `__int128`, and
    /// the count is one short after a `_Complex float`.
    pub padding_is_counted_apart: bool,
    /// On MIPS o32 a record of no size ends the leading floats: `f(struct {}, double)` has the `double` in `a0` and `a1`.
    pub empty_records_are_integer_arguments: bool,
    /// On little-endian MIPS n64, `{ int a; }` fills its register with its sign, as an `int` does.
    pub small_aggregates_are_sign_extended: bool,
    /// On MIPS n64 a complex `float` or `double` that finds fewer than two registers travels as its bytes.
    pub complex_floats_are_never_split: bool,
    /// On MIPS and SPARC32 a `_Complex short` comes back in one register, and on SPARC32 it is passed in one too.
    pub complex_integers_travel_as_one_integer: bool,
    /// On MIPS, SPARC32 and m68k a vector has rules of its own, which are not modelled. On big-endian PowerPC64 they
    /// depend on the processor that GCC was configured for.
    pub vectors_travel_by_machine_mode: bool,
    /// On m68k a float comes back in `fp0` and a small record in `d0` and `d1`. The address of any other result is in `a1`.
    pub results_take_fp0_and_a1: bool,
    /// On m68k an aggregate starts its words on the stack, is aligned there, and has one even if it is empty.
    pub aggregates_have_their_own_slots: bool,
    /// On SPARC32 a result of no size has neither an address nor an `unimp`.
    pub empty_results_have_no_address: bool,

    // Microsoft's targets.
    /// On x86 and x64, neither a flexible array nor a member of an odd size keeps a record out of registers: on x86
    /// `{ char a[3], b; }` comes back in `eax`.
    pub records_travel_by_size_alone: bool,
    /// Under x86's `vectorcall`, a record that is no HVA is on the stack, floats and all: `{ int a; float b; }`.
    pub vectorcall_keeps_records_whole: bool,
    /// On ARM64, an empty record is a composite as any other, unless it lacks members: `{ int : 8; }` takes `x0`.
    pub empty_records_take_registers: bool,
    /// On ARM64, a named argument of a variadic function has no SIMD register even if it is a vector, and can straddle
    /// `x7` and the stack.
    pub named_arguments_follow_the_variadic_rules: bool,
    /// On ARM64's stack, `{ _Alignas(16) double a; double b; }` is aligned to 16, not 8. ARM's has the like.
    pub homogeneous_aggregates_keep_their_natural_alignment: bool,
}

impl CallQuirks {
    pub(super) const CLANG: Self = Self {
        members_are_separate_arguments: true,
        knows_clangs_conventions: true,
        atomics_have_their_own_rules: true,
        flexible_arrays_need_memory: true,
        unnamed_bit_fields_are_data: false,
        fields_of_empty_classes_are_data: true,
        classes_ignore_zero_width_bit_fields: true,
        any_alignment_keeps_a_class_off_the_stack: true,
        empty_bases_align_arguments: false,
        lone_elements_ignore_constructors: true,
        vtable_pointers_are_no_data: true,
        pinned_parts_affect_registers: true,
        empty_records_take_no_memory: false,
        arguments_of_no_size_are_aligned: false,
        temporaries_are_aligned_as_the_stack: false,
        structs_take_the_mode_of_their_one_member: false,
        odd_vectors_have_no_abi: true,
        vectors_of_one_float_need_memory: false,
        short_vectors_of_floats_are_not_integers: false,
        packed_bit_fields_align_arguments: false,
        bit_fields_under_pragma_pack_align_arguments: false,
        empty_members_hide_homogeneous_ones: true,
        bools_fill_their_byte: false,
        bit_ints_are_always_extended: false,
        bit_ints_may_arrive_unextended: false,
        arrays_repeat_their_first_element: false,
        wide_arrays_have_no_class: true,
        padding_continues_a_vector: true,
        only_scalars_must_be_aligned: false,
        narrow_floats_move_to_general_registers: true,
        variadic_calls_have_no_wide_vector_registers: true,
        ms_abi_keeps_the_systems_long_double: true,
        windows_has_no_x87_results: true,
        ms_abi_passes_halves_as_integers: false,
        ms_abi_passes_bfloats_as_integers: false,
        ms_abi_returns_only_128_bits: false,
        ms_abi_returns_float128_in_memory: false,
        aligned_scalars_align_their_records: false,
        fastcall_follows_machine_modes: false,
        abi_attributes_choose_who_pops: false,
        padded_unions_are_cut_short: true,
        wide_bit_ints_are_passed_as_records: false,
        aarch64_bfloats_are_not_homogeneous: false,
        arm_bfloats_are_homogeneous: false,
        homogeneous_aggregates_align_as_their_members: true,
        empty_arrays_take_homogeneous_aggregates_apart: true,
        empty_unions_and_arrays_stop_flattening: false,
        unions_and_elements_of_no_size_are_ignored: false,
        members_of_no_size_are_ignored: false,
        empty_unions_of_cpp_stop_flattening: false,
        zero_width_bit_fields_stop_flattening: true,
        complex_integers_are_flattened: true,
        flattened_bit_fields_fill_their_type: true,
        flattened_bit_fields_shrink_to_their_width: false,
        results_see_through_transparent_unions: true,
        small_aggregates_are_narrow_integers: false,
        bpf_results_take_two_registers: false,
        complex_values_are_words: false,
        floats_are_found_in_the_outline: true,
        slots_are_miscounted: true,
        only_records_are_left_justified: false,
        integer_records_stay_whole: false,
        transparent_unions_are_left_justified: true,
        padding_is_counted_apart: true,
        empty_records_are_integer_arguments: false,
        small_aggregates_are_sign_extended: false,
        complex_floats_are_never_split: false,
        complex_integers_travel_as_one_integer: false,
        vectors_travel_by_machine_mode: false,
        results_take_fp0_and_a1: false,
        aggregates_have_their_own_slots: true,
        empty_results_have_no_address: false,
        records_travel_by_size_alone: false,
        vectorcall_keeps_records_whole: false,
        empty_records_take_registers: false,
        named_arguments_follow_the_variadic_rules: false,
        homogeneous_aggregates_keep_their_natural_alignment: false,
    };

    pub(super) const GCC: Self = Self {
        members_are_separate_arguments: false,
        knows_clangs_conventions: false,
        atomics_have_their_own_rules: false,
        flexible_arrays_need_memory: false,
        unnamed_bit_fields_are_data: true,
        fields_of_empty_classes_are_data: false,
        classes_ignore_zero_width_bit_fields: false,
        any_alignment_keeps_a_class_off_the_stack: false,
        empty_bases_align_arguments: true,
        lone_elements_ignore_constructors: false,
        vtable_pointers_are_no_data: false,
        pinned_parts_affect_registers: false,
        empty_records_take_no_memory: true,
        arguments_of_no_size_are_aligned: true,
        temporaries_are_aligned_as_the_stack: true,
        structs_take_the_mode_of_their_one_member: true,
        odd_vectors_have_no_abi: false,
        vectors_of_one_float_need_memory: true,
        short_vectors_of_floats_are_not_integers: true,
        packed_bit_fields_align_arguments: true,
        bit_fields_under_pragma_pack_align_arguments: true,
        empty_members_hide_homogeneous_ones: false,
        bools_fill_their_byte: true,
        bit_ints_are_always_extended: false,
        bit_ints_may_arrive_unextended: false,
        arrays_repeat_their_first_element: true,
        wide_arrays_have_no_class: false,
        padding_continues_a_vector: false,
        only_scalars_must_be_aligned: true,
        narrow_floats_move_to_general_registers: false,
        variadic_calls_have_no_wide_vector_registers: false,
        ms_abi_keeps_the_systems_long_double: false,
        windows_has_no_x87_results: false,
        ms_abi_passes_halves_as_integers: true,
        ms_abi_passes_bfloats_as_integers: true,
        ms_abi_returns_only_128_bits: true,
        ms_abi_returns_float128_in_memory: true,
        aligned_scalars_align_their_records: true,
        fastcall_follows_machine_modes: true,
        abi_attributes_choose_who_pops: true,
        padded_unions_are_cut_short: false,
        wide_bit_ints_are_passed_as_records: true,
        aarch64_bfloats_are_not_homogeneous: true,
        arm_bfloats_are_homogeneous: true,
        homogeneous_aggregates_align_as_their_members: false,
        empty_arrays_take_homogeneous_aggregates_apart: false,
        empty_unions_and_arrays_stop_flattening: true,
        unions_and_elements_of_no_size_are_ignored: false,
        members_of_no_size_are_ignored: false,
        empty_unions_of_cpp_stop_flattening: true,
        zero_width_bit_fields_stop_flattening: false,
        complex_integers_are_flattened: false,
        flattened_bit_fields_fill_their_type: false,
        flattened_bit_fields_shrink_to_their_width: false,
        results_see_through_transparent_unions: false,
        small_aggregates_are_narrow_integers: false,
        bpf_results_take_two_registers: false,
        complex_values_are_words: true,
        floats_are_found_in_the_outline: false,
        slots_are_miscounted: false,
        only_records_are_left_justified: true,
        integer_records_stay_whole: true,
        transparent_unions_are_left_justified: false,
        padding_is_counted_apart: false,
        empty_records_are_integer_arguments: true,
        small_aggregates_are_sign_extended: true,
        complex_floats_are_never_split: true,
        complex_integers_travel_as_one_integer: true,
        vectors_travel_by_machine_mode: true,
        results_take_fp0_and_a1: true,
        aggregates_have_their_own_slots: false,
        empty_results_have_no_address: true,
        records_travel_by_size_alone: false,
        vectorcall_keeps_records_whole: false,
        empty_records_take_registers: false,
        named_arguments_follow_the_variadic_rules: false,
        homogeneous_aggregates_keep_their_natural_alignment: false,
    };

    /// What MSVC lacks follows clang.
    pub(super) const MSVC: Self = Self {
        records_travel_by_size_alone: true,
        vectorcall_keeps_records_whole: true,
        empty_records_take_registers: true,
        named_arguments_follow_the_variadic_rules: true,
        homogeneous_aggregates_keep_their_natural_alignment: true,
        any_alignment_keeps_a_class_off_the_stack: false,
        ..Self::CLANG
    };
}
