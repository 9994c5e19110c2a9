//! Every attribute of GCC, clang and MSVC, by what it means for layouts and calls.

use crate::types::Convention;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// It changes a type or a record, and is followed.
    Type,
    /// It changes how a function is called. The function's plan follows it, or is refused.
    Convention(Convention),
    /// It is about the declared function's or variable's symbol, and is followed.
    Symbol,
    /// It compiles one function with other options.
    Options,
    /// It changes a layout or a type in a way that is not supported.
    Refused,
    /// It changes no layout and no call.
    Harmless,
    Unknown,
}

const TYPE: &str = "align aligned altivec ext_vector_type gcc_struct mode ms_struct neon_polyvector_type \
    neon_vector_type packed transparent_union vector_size";

const SYMBOL: &str = "alias always_inline availability dllexport dllimport gnu_inline import_module import_name \
    internal_linkage noreturn _Noreturn returns_twice thread visibility weak weak_import weakref";

const OPTIONS: &str = "cpu_dispatch cpu_specific optimize target target_clones target_version";

const REFUSED: &str = "address_space arm_sve_vector_bits copy hardbool matrix_type no_unique_address objc_gc \
    opencl_constant opencl_generic opencl_global opencl_global_device opencl_global_host opencl_local opencl_private \
    overflow_behavior property randomize_layout riscv_rvv_vector_bits scalar_storage_order signed_bool_precision \
    vector_mask";

const HARMLESS: &[&str] = &[
    // Diagnostics and static analysis.
    "access acquire_handle allocating analyzer_noreturn annotate argument_with_type_tag blocking bounded callable_when \
    called_once consumable consumable_auto_cast_state consumable_set_state_on_read counted_by counted_by_or_null \
    deprecated designated_init diagnose_as_builtin diagnose_if enable_if enforce_read_only_placement enforce_tcb \
    enforce_tcb_leaf enum_extensibility error expected_throw fallthrough fd_arg fd_arg_read fd_arg_write flag_enum format \
    format_arg format_matches lifetime_capture_by lifetimebound maybe_unused mig_server_routine modular_format noderef \
    nodiscard nonallocating nonblocking nonstring null_terminated_string_arg param_typestate pointer_with_type_tag \
    reinitializes release_handle require_explicit_initialization return_typestate sentinel set_typestate sized_by \
    sized_by_or_null strict_flex_array suppress tainted_args test_typestate type_tag_for_datatype unavailable \
    unsafe_buffer_usage unused use_handle warn_if_not_aligned warn_unused warn_unused_result warning \
    available_only_in_default_eval_method",
    // Thread safety analysis.
    "acquire_capability acquire_shared_capability acquired_after acquired_before assert_capability assert_exclusive_lock \
    assert_shared_capability assert_shared_lock capability exclusive_lock_function exclusive_locks_required \
    exclusive_trylock_function guarded_by guarded_var lock_returned lockable locks_excluded no_thread_safety_analysis \
    pt_guarded_by pt_guarded_var reentrant_capability release_capability release_generic_capability \
    release_shared_capability requires_capability requires_shared_capability scoped_lockable shared_capability \
    shared_lock_function shared_locks_required shared_trylock_function try_acquire_capability \
    try_acquire_shared_capability unlock_function",
    // Promises to the optimiser, which a caller may ignore.
    "align_value alloc_align alloc_size allocator assume assume_aligned callback carries_dependency cold const hot leaf \
    likely malloc malloc_span may_alias maybe_undef noalias noescape nonnull nonnull_if_nonzero nothrow pure reproducible \
    restrict returns_nonnull simd unlikely unsequenced volatile __const __volatile",
    // How a body is compiled or hardened.
    "artificial atomic blocks cf_check cfi_canonical_jump_table cfi_salt cfi_unchecked_callee cleanup code_align convergent \
    disable_sanitizer_instrumentation disable_tail_calls fentry_name fentry_section flatten force_align_arg_pointer \
    function_return function_return_mem function_return_reg guard hotpatch hybrid_patchable indirect_branch \
    indirect_branch_call indirect_branch_jump indirect_return min_vector_width minsize ms_hook_prologue musttail naked \
    no_address_safety_analysis no_builtin no_caller_saved_registers no_icf no_init_all no_instrument_function \
    no_profile_instrument_function no_speculative_load_hardening no_split_stack no_stack_limit no_stack_protector \
    nocf_check noclone noconvergent noduplicate noinline noipa nomerge not_tail_called nouwtable optnone \
    patchable_function_entry safebuffers spectre speculative_load_hardening stack_protect strict_gs_check uninitialized \
    zero_call_used_regs",
    // Where a definition is put, and how the linker reaches it.
    "allocate code_seg common constructor destructor export_name externally_visible ifunc loader_uninitialized long_call \
    longcall model no_reorder nocommon nodirect_extern_access noinit noplt persistent retain section selectany shared \
    short_call shortcall symver tls_model used",
    // For machines that are no target, so that the compilers ignore them.
    "bpf_fastcall far micromips mips16 near nomicromips nomips16 signal",
    // Debug information, and the compilers' own headers.
    "btf_decl_tag btf_type_tag __clang_arm_builtin_alias __clang_arm_mve_strict_polymorphism clang_builtin_alias \
    external_source_symbol intrin_type no_randomize_layout nodebug preferred_type preserve_access_index \
    preserve_static_offset s390_vector_bool standalone_debug",
    // C++, Objective-C, CUDA, OpenCL and SYCL, none of which changes C.
    "abi_tag always_destroy appdomain clspv_libclc_builtin cluster_dims constant cudart_builtin device device_builtin \
    device_builtin_surface_type device_builtin_texture_type empty_bases exclude_from_explicit_instantiation global \
    grid_constant host ibaction iboutlet iboutletcollection init_priority intel_reqd_sub_group_size jitintrinsic \
    launch_bounds layout_version lto_visibility_public managed no_cluster no_destroy no_specializations nosvm novtable \
    nv_weak opencl_unroll_hint preferred_name process ptrauth_vtable_pointer reqd_work_group_size \
    require_constant_initialization sycl_kernel sycl_special_class trivial_abi type_visibility using_if_exists uuid \
    vec_type_hint vecreturn work_group_size_hint NSObject",
];

/// Families of annotations, such as those of ownership and of bridging to Swift.
const HARMLESS_PREFIXES: &str = "amdgpu_ cf_ coro_ no_sanitize ns_ objc_ os_ ownership_ swift_ transaction_ xray_";

/// Attributes that matter and are GCC's own, so that `[[clang::...]]` does not name them.
const GNU_ONLY: &str = "alias aligned cdecl dllexport dllimport fastcall gcc_struct gnu_inline mode ms_abi ms_struct \
    noreturn packed regparm returns_twice stdcall sysv_abi target thiscall transparent_union vector_size weak weakref";

pub(super) fn is_listed(list: &str, name: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == name.as_bytes())
}

pub(super) fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(name)
}

pub(super) fn is_gnu_only(name: &str) -> bool {
    is_listed(GNU_ONLY, name)
}

impl Effect {
    pub fn of(name: &str) -> Self {
        let lists = [(TYPE, Self::Type), (SYMBOL, Self::Symbol), (OPTIONS, Self::Options), (REFUSED, Self::Refused)];
        match lists.into_iter().find(|(list, _)| is_listed(list, name)) {
            Some((_, effect)) => effect,
            None if let Some(convention) = Convention::from_name(name) => Self::Convention(convention),
            None if HARMLESS.iter().any(|list| is_listed(list, name)) => Self::Harmless,
            None if HARMLESS_PREFIXES.split(' ').any(|prefix| name.starts_with(prefix)) => Self::Harmless,
            None => Self::Unknown,
        }
    }
}
