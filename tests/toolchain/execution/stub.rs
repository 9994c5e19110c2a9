//! For each architecture, a few lines of assembly that load every argument register, switch to a prepared stack, make a
//! call, and store the registers again. They know nothing of any calling convention but how to be called themselves.

use abilayout::{ByteOrder, FloatAbi, Target, VectorUnit};

/// The machine state starts with the callee at 0, and the stack pointer at 8.
const FIRST_REGISTER: usize = 64;

#[derive(Default)]
pub struct Stub {
    /// Each register's name, and the offset and the size of its bytes in the machine state.
    registers: Vec<(String, usize, usize)>,
    end: usize,
    loads: String,
    stores: String,
    text: String,
    /// What the stack pointer is less than the address that is aligned.
    pub bias: u64,
}

fn numbered(prefix: &str, numbers: impl IntoIterator<Item = u32>) -> String {
    numbers.into_iter().map(|number| format!("{prefix}{number} ")).collect()
}

impl Stub {
    pub fn new(target: &Target) -> Self {
        let mut stub = Self { end: FIRST_REGISTER, ..Self::default() };
        let is_on = |start| target.triple().starts_with(start);
        let (before, after) = match () {
            _ if is_on("wasm") => return stub,
            _ if is_on("avr") => stub.avr(),
            _ if is_on("x86_64") => stub.x86_64(target),
            _ if is_on("i686") => stub.i386(target),
            _ if is_on("aarch64") || is_on("arm64") => stub.aarch64(target),
            _ if is_on("arm") || is_on("thumb") => stub.arm(target),
            _ if is_on("riscv") => stub.riscv(target),
            _ if is_on("loongarch") => stub.loongarch(),
            _ if is_on("powerpc64") => stub.powerpc64(target),
            _ if is_on("powerpc") => stub.powerpc32(),
            _ if is_on("s390x") => stub.s390x(target),
            _ if is_on("mips") => stub.mips(target),
            _ if is_on("m68k") => stub.m68k(),
            _ if is_on("hexagon") => stub.hexagon(),
            _ if is_on("xtensa") => stub.xtensa(),
            _ if is_on("msp430") => stub.msp430(),
            _ if is_on("sparc-") => stub.sparc32(),
            _ => stub.sparc64(),
        };
        stub.text =
            format!(".text; .p2align 4; .globl enter; {before}; {}{after}", stub.loads).replace("STORES", &stub.stores);
        stub
    }

    /// The definition of `void enter(struct machine *)`, for the top level of a C file.
    pub fn source(&self) -> String {
        if self.text.is_empty() {
            return String::new();
        }
        format!("__asm__(\"{}\\n.text\");\n", self.text.replace('"', "\\\"").replace(';', "\\n"))
    }

    /// The offset and the size of a register's bytes in the machine state.
    pub fn find(&self, name: &str) -> (usize, usize) {
        let found = self.registers.iter().find(|register| register.0 == name);
        found.map(|register| (register.1, register.2)).unwrap_or_else(|| panic!("the stub has no register {name}"))
    }

    /// In the instructions, `R` is a register's name, `N` its number and `O` its offset.
    fn add(&mut self, names: &str, size: usize, load: &str, store: &str) {
        for name in names.split_whitespace() {
            let offset = self.end.next_multiple_of(size);
            let number = name.trim_start_matches(char::is_alphabetic);
            let fill =
                |form: &str| form.replace('R', name).replace('N', number).replace('O', &offset.to_string()) + ";";
            self.loads += &fill(load);
            self.stores += &fill(store);
            self.registers.push((name.to_owned(), offset, size));
            self.end = offset + size;
        }
    }

    /// Names some bytes of a register that is there.
    fn alias(&mut self, name: String, whole: &str, start: usize, size: usize) {
        self.registers.push((name, self.find(whole).0 + start, size));
    }

    /// The vector registers, and the x87's, which are only stored.
    fn x86(&mut self, target: &Target, base: &str, count: u32) {
        let instructions = |name| [format!("{name} O({base}), %R"), format!("{name} %R, O({base})")];
        match target.vector_unit() {
            Some(VectorUnit::Avx) => {
                let [load, store] = instructions("vmovups");
                self.add(&numbered("ymm", 0..count), 32, &load, &store);
                (0..count).for_each(|number| self.alias(format!("xmm{number}"), &format!("ymm{number}"), 0, 16));
            }
            _ => {
                let [load, store] = instructions("movups");
                self.add(&numbered("xmm", 0..count), 16, &load, &store);
            }
        }
        self.add("x87", 128, "", &format!("fnsave O({base})"));
        (0..2).for_each(|number| self.alias(format!("st{number}"), "x87", 28 + 10 * number, 10));
    }

    fn x86_64(&mut self, target: &Target) -> (String, String) {
        self.add("rax rdi rsi rdx rcx r8 r9", 8, "movq O(%rbx), %R", "movq %R, O(%rbx)");
        self.x86(target, "%rbx", 8);
        let before = "enter: pushq %rbx; pushq %rbp; movq %rdi, %rbx; movq %rsp, %rbp; movq 8(%rbx), %rsp";
        let after = "callq *(%rbx); STORES movq %rsp, 8(%rbx); movq %rbp, %rsp; popq %rbp; popq %rbx; ret";
        (before.into(), after.into())
    }

    fn i386(&mut self, target: &Target) -> (String, String) {
        self.add("eax ecx edx", 4, "movl O(%ebx), %R", "movl %R, O(%ebx)");
        // The x87 cannot be used once these are loaded, so that is done only if the first is not poison.
        let mmx = self.end.next_multiple_of(8);
        let load = format!("cmpl $0x7d7d7d7d, {mmx}(%ebx); je 1f; movq O(%ebx), %R; 1:");
        self.add("mm0 mm1 mm2", 8, &load, "");
        self.x86(target, "%ebx", 6);
        self.stores += &format!("movl {0}(%ebx), %ecx; movl %ecx, {mmx}(%ebx);", self.find("st0").0);
        self.stores += &format!("movl {0}(%ebx), %ecx; movl %ecx, {1}(%ebx);", self.find("st0").0 + 4, mmx + 4);
        let before = "enter: pushl %ebx; pushl %ebp; movl 12(%esp), %ebx; movl %esp, %ebp; movl 8(%ebx), %esp";
        let after = "calll *(%ebx); STORES movl %esp, 8(%ebx); movl %ebp, %esp; popl %ebp; popl %ebx; ret";
        (before.into(), after.into())
    }

    fn aarch64(&mut self, target: &Target) -> (String, String) {
        self.add(&numbered("x", 0..9), 8, "ldr R, [x19, #O]", "str R, [x19, #O]");
        if target.float_abi() == FloatAbi::Hard {
            self.add(&numbered("v", 0..8), 16, "ldr qN, [x19, #O]", "str qN, [x19, #O]");
        }
        let before = "enter: stp x19, x20, [sp, #-32]!; str x30, [sp, #16]; mov x19, x0; mov x20, sp; ldr x9, [x19, #8]; \
                      mov sp, x9";
        let after = "ldr x9, [x19]; blr x9; STORES mov x9, sp; str x9, [x19, #8]; mov sp, x20; ldr x30, [sp, #16]; \
                     ldp x19, x20, [sp], #32; ret";
        (before.into(), after.into())
    }

    fn arm(&mut self, target: &Target) -> (String, String) {
        self.add(&numbered("r", 0..4), 4, "ldr R, [r4, #O]", "str R, [r4, #O]");
        if target.float_abi() == FloatAbi::Hard {
            self.add(&numbered("d", 0..8), 8, "vldr R, [r4, #O]", "vstr R, [r4, #O]");
            let first = usize::from(target.byte_order() == ByteOrder::Big);
            (0..16).for_each(|number| {
                self.alias(format!("s{number}"), &format!("d{}", number / 2), 4 * ((number + first) % 2), 4)
            });
        }
        let before = ".syntax unified; .thumb; .thumb_func; .type enter, %function; enter: push {r4, r5, r6, lr}; \
                      mov r4, r0; mov r5, sp; ldr ip, [r4, #8]; mov sp, ip";
        let after =
            "ldr ip, [r4]; blx ip; STORES mov ip, sp; str ip, [r4, #8]; mov sp, r5; pop {r4, r5, r6, pc}; .p2align 2";
        (before.into(), after.into())
    }

    fn riscv(&mut self, target: &Target) -> (String, String) {
        let (size, word) = if target.pointer_size().0 == 8 { (8, 'd') } else { (4, 'w') };
        let count = if target.llvm_abi_name() == Some("ilp32e") { 6 } else { 8 };
        self.add(&numbered("a", 0..count), size, &format!("l{word} R, O(s0)"), &format!("s{word} R, O(s0)"));
        match target.float_abi() {
            FloatAbi::Hard => self.add(&numbered("fa", 0..8), 8, "fld R, O(s0)", "fsd R, O(s0)"),
            FloatAbi::Single => self.add(&numbered("fa", 0..8), 4, "flw R, O(s0)", "fsw R, O(s0)"),
            _ => {}
        }
        let before =
            "enter: addi sp, sp, -32; sW ra, 0(sp); sW s0, 8(sp); sW s1, 16(sp); mv s0, a0; mv s1, sp; lW sp, 8(s0)";
        let after = "lW t1, 0(s0); jalr t1; STORES sW sp, 8(s0); mv sp, s1; lW ra, 0(sp); lW s0, 8(sp); lW s1, 16(sp); \
                     addi sp, sp, 32; ret";
        (before.replace('W', &word.to_string()), after.replace('W', &word.to_string()))
    }

    fn avr(&mut self) -> (String, String) {
        self.add(&numbered("r", 8..26), 1, "ld R, z+", "st z+, R");
        // An address names the first register of its pair.
        self.registers.iter_mut().for_each(|register| register.2 = 2);
        let pushes: String = (2..18).map(|number| format!("push r{number};")).collect();
        let pops: String = (2..18).rev().map(|number| format!("pop r{number};")).collect();
        let before = "movw r2, r24; in r4, 0x3d; in r5, 0x3e; movw r30, r2; ldd r26, z+8; ldd r27, z+9; out 0x3e, r27; \
                      out 0x3d, r26; ldd r6, z+0; ldd r7, z+1; adiw r30, 32; adiw r30, 32";
        let after = "movw r30, r6; icall; movw r30, r2; in r26, 0x3d; in r27, 0x3e; std z+8, r26; std z+9, r27; \
                     adiw r30, 32; adiw r30, 32; STORES out 0x3e, r5; out 0x3d, r4";
        (format!("enter: {pushes} {before}"), format!("{after}; {pops} ret"))
    }

    fn loongarch(&mut self) -> (String, String) {
        self.add(&numbered("a", 0..8), 8, "ld.d $R, $s0, O", "st.d $R, $s0, O");
        self.add(&numbered("fa", 0..8), 8, "fld.d $R, $s0, O", "fst.d $R, $s0, O");
        let before = "enter: addi.d $sp, $sp, -32; st.d $ra, $sp, 0; st.d $s0, $sp, 8; st.d $s1, $sp, 16; move $s0, $a0; \
                      move $s1, $sp; ld.d $sp, $s0, 8";
        let after = "ld.d $t0, $s0, 0; jirl $ra, $t0, 0; STORES st.d $sp, $s0, 8; move $sp, $s1; ld.d $ra, $sp, 0; \
                     ld.d $s0, $sp, 8; ld.d $s1, $sp, 16; addi.d $sp, $sp, 32; ret";
        (before.into(), after.into())
    }

    fn powerpc32(&mut self) -> (String, String) {
        self.add(&numbered("r", 3..11), 4, "lwz N, O(31)", "stw N, O(31)");
        self.add(&numbered("f", 1..9), 8, "lfd N, O(31)", "stfd N, O(31)");
        self.add("cr", 4, "lwz 0, O(31); mtcrf 64, 0", "");
        let before = "enter: mflr 0; stw 0, 4(1); stwu 1, -32(1); stw 30, 24(1); stw 31, 28(1); mr 31, 3; mr 30, 1; \
                      lwz 1, 8(31)";
        let after = "lwz 0, 0(31); mtctr 0; bctrl; STORES stw 1, 8(31); mr 1, 30; lwz 30, 24(1); lwz 31, 28(1); \
                     addi 1, 1, 32; lwz 0, 4(1); mtlr 0; blr";
        (before.into(), after.into())
    }

    fn powerpc64(&mut self, target: &Target) -> (String, String) {
        self.add(&numbered("r", 3..11), 8, "ld N, O(31)", "std N, O(31)");
        self.add(&numbered("f", 1..14), 8, "lfd N, O(31)", "stfd N, O(31)");
        self.add(&numbered("v", 2..14), 16, "li 0, O; lvx N, 31, 0", "li 0, O; stvx N, 31, 0");
        // In version 1 a function's address is that of its descriptor.
        let (label, entry) = match target.triple().starts_with("powerpc64-") && !target.triple().ends_with("musl") {
            true => (
                ".section .opd, \"aw\"; .p2align 3; enter: .quad .Lenter, .TOC.@tocbase, 0; .text; .Lenter:",
                "ld 12, 0(12);",
            ),
            false => ("enter:", ""),
        };
        let before = "mflr 0; std 0, 16(1); std 30, -16(1); std 31, -8(1); mr 31, 3; mr 30, 1; ld 1, 8(31)";
        let after =
            "mtctr 12; bctrl; STORES std 1, 8(31); mr 1, 30; ld 30, -16(1); ld 31, -8(1); ld 0, 16(1); mtlr 0; blr";
        (format!(".type enter, @function; {label} {before}"), format!("ld 12, 0(31); {entry} {after}"))
    }

    fn s390x(&mut self, target: &Target) -> (String, String) {
        self.add(&numbered("r", 2..7), 8, "lg %R, O(%r7)", "stg %R, O(%r7)");
        self.add("f0 f2 f4 f6", 8, "ld %R, O(%r7)", "std %R, O(%r7)");
        if target.vector_unit().is_some() {
            self.add(&numbered("v", 24..32), 16, "vl %R, O(%r7)", "vst %R, O(%r7)");
        }
        let machine = if target.vector_unit().is_some() { ".machine z13;" } else { "" };
        let before = "enter: stmg %r6, %r15, 48(%r15); lgr %r7, %r2; lgr %r8, %r15; lg %r15, 8(%r7)";
        let after = "lg %r1, 0(%r7); basr %r14, %r1; STORES stg %r15, 8(%r7); lmg %r6, %r15, 48(%r8); br %r14";
        (format!("{machine} {before}"), after.into())
    }

    fn mips(&mut self, target: &Target) -> (String, String) {
        let is_o32 = !target.triple().starts_with("mips64");
        let (size, word, count) = if is_o32 { (4, 'w', 4) } else { (8, 'd', 8) };
        let general = numbered("a", 0..count) + "v0 v1";
        self.add(&general, size, &format!("l{word} $R, O($16)"), &format!("s{word} $R, O($16)"));
        let floats = if is_o32 { "f0 f2 f12 f14".to_owned() } else { numbered("f", (0..3).chain(12..20)) };
        self.add(&floats, 8, "ldc1 $R, O($16)", "sdc1 $R, O($16)");
        let before = ".set push; .set reorder; enter: sW $31, -8($sp); sW $16, -16($sp); sW $17, -24($sp); move $16, $4; \
                      move $17, $sp; lP $sp, 8($16)";
        let after = "lP $25, 0($16); jalr $25; STORES sP $sp, 8($16); move $sp, $17; lW $31, -8($sp); lW $16, -16($sp); \
                     lW $17, -24($sp); jr $31; .set pop";
        let pointer = if target.pointer_size().0 == 8 { "d" } else { "w" };
        let sized = |text: &str| text.replace('W', &word.to_string()).replace('P', pointer);
        (sized(before), sized(after))
    }

    fn m68k(&mut self) -> (String, String) {
        self.add("d0 d1 a0 a1", 4, "move.l (O,%a2), %R", "move.l %R, (O,%a2)");
        self.add("fp0", 12, "", "fmove.x %R, (O,%a2)");
        let before = "enter: move.l %a2, -(%sp); move.l %a3, -(%sp); move.l %a4, -(%sp); move.l (16,%sp), %a2; \
                      move.l %sp, %a3; move.l (%a2), %a4; move.l (8,%a2), %sp";
        let after = "jsr (%a4); STORES move.l %sp, (8,%a2); move.l %a3, %sp; move.l (%sp)+, %a4; move.l (%sp)+, %a3; \
                     move.l (%sp)+, %a2; rts";
        (before.into(), after.into())
    }

    fn hexagon(&mut self) -> (String, String) {
        self.add(&numbered("r", 0..6), 4, "R = memw(r16+#O)", "memw(r16+#O) = R");
        let before = "enter: allocframe(#8); memd(r29+#0) = r17:16; r16 = r0; r17 = r29; r29 = memw(r16+#8)";
        let after =
            "r6 = memw(r16+#0); callr r6; STORES memw(r16+#8) = r29; r29 = r17; r17:16 = memd(r29+#0); dealloc_return";
        (before.into(), after.into())
    }

    fn xtensa(&mut self) -> (String, String) {
        self.add(&numbered("a", 2..8), 4, "l32i R, a12, O", "s32i R, a12, O");
        let before = "enter: addi a1, a1, -16; s32i a0, a1, 0; s32i a12, a1, 4; s32i a13, a1, 8; or a12, a2, a2; \
                      or a13, a1, a1; l32i a1, a12, 8";
        let after = "l32i a8, a12, 0; callx0 a8; STORES s32i a1, a12, 8; or a1, a13, a13; l32i a0, a1, 0; l32i a12, a1, 4; \
                     l32i a13, a1, 8; addi a1, a1, 16; ret";
        (before.into(), after.into())
    }

    fn msp430(&mut self) -> (String, String) {
        self.add(&numbered("r", 12..16), 2, "mov O(r10), R", "mov R, O(r10)");
        let before = "enter: push r9; push r10; mov r12, r10; mov r1, r9; mov 8(r10), r1";
        (before.into(), "mov 0(r10), r11; call r11; STORES mov r1, 8(r10); mov r9, r1; pop r10; pop r9; ret".into())
    }

    /// A function with a result in memory returns past the second `nop`.
    fn sparc32(&mut self) -> (String, String) {
        self.add(&numbered("o", 0..6), 4, "ld [%i0 + O], %R", "st %R, [%i0 + O]");
        self.add(&numbered("f", 0..8), 4, "ld [%i0 + O], %R", "st %R, [%i0 + O]");
        let before = "enter: save %sp, -96, %sp; ld [%i0 + 8], %sp";
        (before.into(), "ld [%i0], %g1; call %g1; nop; nop; STORES st %sp, [%i0 + 8]; ret; restore".into())
    }

    fn sparc64(&mut self) -> (String, String) {
        self.bias = 2047;
        self.add(&numbered("o", 0..6), 8, "ldx [%i0 + O], %R", "stx %R, [%i0 + O]");
        self.add(&numbered("f", 0..32), 4, "ld [%i0 + O], %R", "st %R, [%i0 + O]");
        let before = "enter: save %sp, -176, %sp; ldx [%i0 + 8], %sp";
        (before.into(), "ldx [%i0], %g1; call %g1; nop; STORES stx %sp, [%i0 + 8]; ret; restore".into())
    }
}
