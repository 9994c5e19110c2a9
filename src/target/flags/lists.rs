//! The flags that change no layout and no call. In each list, a final `*` stands for any ending.

pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry.strip_suffix('*').map_or(entry == word, |start| word.starts_with(start)))
}

/// They predefine a macro, which a header may test. Clang and GCC both know them.
pub(super) const ONLY_DEFINE_MACROS: &str = "-O -O0 -O1 -O2 -O3 -Ofast -Og -Os -Oz -fPIC -fPIE -fpic -fpie -fno-PIC \
    -fno-PIE -fno-pic -fno-pie -fexceptions -fno-exceptions -ffast-math -fno-fast-math -ffinite-math-only \
    -fno-finite-math-only -fmath-errno -fno-math-errno -ffreestanding -fhosted -fgnu89-inline -fno-gnu89-inline -fopenmp \
    -fsanitize=* -fno-sanitize=* -fstack-protector -fstack-protector-all -fstack-protector-strong -fno-stack-protector \
    -nostdinc -pthread -trigraphs -undef";

/// Their operand is the next word.
pub(super) const HARMLESS_WITH_OPERAND: &str = "-L -MF -MQ -MT -Xassembler -Xlinker --param -framework -l -o -z";

/// For diagnostics, debug information and the linker.
const HARMLESS: &str = "-L* -MD -MF* -MMD -MP -MQ* -MT* -Qunused-arguments -S -W* -c --coverage --param=* -g* \
    -l* -no-pie -nodefaultlibs -nostartfiles -nostdlib -p -pedantic* -pg -pie -pipe -rdynamic -s -shared* -static* -v -w \
    --specs=nano.specs --specs=nosys.specs -specs=nano.specs -specs=nosys.specs -specs=/usr/lib/rpm/redhat/* \
    -specs=/usr/share/dpkg/*";

/// The names after `-f` or `-fno-`.
const HARMLESS_FEATURES: &str = "addrsig align-functions* align-jumps* align-labels* align-loops* allow-store-data-races \
    analyzer* associative-math asynchronous-unwind-tables builtin* caret-diagnostics cf-protection* color-diagnostics \
    common conserve-stack coverage-* data-sections debug-* delete-null-pointer-checks diagnostics-* dwarf2-cfi-asm \
    eliminate-unused-debug-* error-limit=* excess-precision=* fat-lto-objects file-prefix-map=* fp-contract=* \
    function-sections gcse* graphite* ident inline* instrument-functions* integrated-as ipa-* jump-tables \
    lax-vector-conversions loop-* lto* macro-prefix-map=* max-errors=* merge-all-constants merge-constants \
    message-length=* min-function-alignment=* non-call-exceptions omit-frame-pointer openmp-simd optimize-sibling-calls partial-inlining \
    patchable-function-entry=* peel-loops plt profile-* random-seed=* reciprocal-math record-gcc-switches reorder-* \
    rounding-math rtti sanitize-* schedule-insns* semantic-interposition show-column signaling-nans signed-zeros \
    slp-vectorize stack-check* stack-clash-protection stack-usage standalone-debug strict-aliasing strict-flex-arrays* \
    strict-overflow syntax-only test-coverage tls-model=* toplevel-reorder trapping-math trapv tree-* \
    trivial-auto-var-init=* unroll-* unsafe-math-optimizations unwind-tables use-ld=* use-linker-plugin var-tracking* \
    vect-cost-model* vectorize visibility=* visibility-inlines-hidden wrapv* zero-call-used-regs=* zero-init-padding-bits=* \
    zero-initialized-in-bss";

/// The names after `-m` or `-mno-`.
const HARMLESS_MACHINE_OPTIONS: &str = "avx256-split-unaligned-* backchain branch-protection=* cmodel=* console fentry fix-cortex-* fpmath=* \
    function-return=* harden-sls=* indirect-branch* long-calls omit-leaf-frame-pointer outline-atomics \
    prefer-vector-width=* record-mcount red-zone relax retpoline* save-restore secure-plt small-data-limit=* \
    stack-protector-guard* stackrealign thumb-interwork tls-dialect=* tune=* vzeroupper windows zarch";

/// The names after `/` or `-`.
const HARMLESS_FOR_MSVC: &str = "EH* FS Fd* Fo* GF GL GR* GS* Gd Gm- Gw Gy* MP* O1 O2 Ob* Od Oi Os Ot Ox Oy* RTC* TC W* Z7 \
    ZI Zc:forScope Zc:inline Zc:wchar_t Zi bigobj c diagnostics:* fp:* guard:* nologo permissive- sdl* utf-8 wd* we*";

pub(super) fn is_harmless(flag: &str, is_microsoft: bool) -> bool {
    let is_named_in = |list, prefix| {
        flag.strip_prefix(prefix).is_some_and(|name| is_listed(list, name.strip_prefix("no-").unwrap_or(name)))
    };
    is_listed(HARMLESS, flag)
        || is_named_in(HARMLESS_FEATURES, "-f")
        || is_named_in(HARMLESS_MACHINE_OPTIONS, "-m")
        || (is_microsoft && flag.strip_prefix(['/', '-']).is_some_and(|name| is_listed(HARMLESS_FOR_MSVC, name)))
}
