// A frontend on LLVM-C that holds no rule of any ABI. It compiles two functions, and hands them to C to call:
//
//     sample divide(sample s, int by) { div_t d = div(s.level, by); s.level = d.quot; s.remainder = d.rem; return s; }
//     summary add_twice(summary all, sample s) { return accumulate(accumulate(all, s), s); }
//
// Given a triple, it prints the module for that target instead. docs/frontends.md walks through it.

#include <abilayout.hpp>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/ExecutionEngine.h>
#include <llvm-c/Target.h>

#include <cstdio>

// From library.c. This program only passes their addresses on.
extern "C" void accumulate();
extern "C" void report(void *divide, void *add_twice);

namespace {

struct Compiler {
    const char *triple; // Null is the host.
    abl::Llvm llvm{};
    abl::Context types{triple, llvm.version()};
    abl::Owned<LLVMOpaqueContext, LLVMContextDispose> context{LLVMContextCreate()};
    abl::Owned<LLVMOpaqueBuilder, LLVMDisposeBuilder> builder{LLVMCreateBuilderInContext(context.get())};
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("example", context.get());
    abl::Builder emit{llvm, types, context.get(), builder.get()};

    // Gives a function its first block, and returns its IR arguments.
    std::vector<LLVMValueRef> begin(LLVMValueRef function) {
        LLVMPositionBuilderAtEnd(builder.get(), LLVMAppendBasicBlockInContext(context.get(), function, "entry"));
        std::vector<LLVMValueRef> arguments(LLVMCountParams(function));
        LLVMGetParams(function, arguments.data());
        return arguments;
    }

    // Our records are packed in LLVM, so an alloca needs to be told its alignment.
    abl::Address variable(abl::Type type) {
        LLVMValueRef slot = LLVMBuildAlloca(builder.get(), emit.type(type), "");
        LLVMSetAlignment(slot, types.info(type).align_bytes);
        return abl::Address(slot);
    }
};

void describe_types(abl::Context &types) {
    types.define(ABL_KIND_STRUCT, "sample",
                 {abl::bit_field("channel", ABL_TYPE_UNSIGNED_CHAR, 3), abl::bit_field("level", ABL_TYPE_INT, 18),
                  abl::bit_field("remainder", ABL_TYPE_INT, 6), abl::field("time", ABL_TYPE_SHORT)},
                 ABL_RECORD_PACKED);
    types.parse_c("typedef struct { int quot, rem; } div_t;"
                  "div_t div(int, int);"
                  "struct summary { double total; int count; };");
}

// With the emitters: every value is an object in memory, and the IR is the target's from the start.
void compile_divide(Compiler &c) {
    const abl::Type sample = c.types.type("struct sample"), div_result = c.types.type("div_t");
    const abl::Type signature = c.types.type("struct sample (struct sample, int)"), div = c.types.function("div");
    const abl::Frame frame = c.emit.prologue(signature, c.begin(c.emit.declare(c.module, "divide", signature)));
    const abl::Address s = frame.parameters[0], by = frame.parameters[1], level = c.variable(ABL_TYPE_INT);

    LLVMBuildStore(c.builder.get(), c.emit.load(abl::place(sample, "level"), s), level.pointer);
    const abl::Address d = c.emit.call(div, c.emit.declare(c.module, "div", div), {level, by});
    c.emit.store(abl::place(sample, "level"), s, c.emit.load(abl::place(div_result, "quot"), d));
    c.emit.store(abl::place(sample, "remainder"), s, c.emit.load(abl::place(div_result, "rem"), d));
    c.emit.ret(frame, s);
}

// As naive IR: records are passed and returned by value, and the rewrite pass lowers that later.
void compile_add_twice(Compiler &c) {
    LLVMTypeRef summary = c.emit.type(c.types.type("struct summary"));
    LLVMTypeRef parameters[] = {summary, c.emit.type(c.types.type("struct sample"))};
    LLVMTypeRef signature = LLVMFunctionType(summary, parameters, 2, false);
    LLVMValueRef callee = LLVMAddFunction(c.module, "accumulate", signature);

    std::vector<LLVMValueRef> arguments = c.begin(LLVMAddFunction(c.module, "add_twice", signature));
    arguments[0] = LLVMBuildCall2(c.builder.get(), signature, callee, arguments.data(), 2, "once");
    LLVMBuildRet(c.builder.get(), LLVMBuildCall2(c.builder.get(), signature, callee, arguments.data(), 2, "twice"));
}

void run(LLVMModuleRef module) {
    LLVMLinkInMCJIT();
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    LLVMExecutionEngineRef raw = nullptr;
    char *message = nullptr;
    if (LLVMCreateJITCompilerForModule(&raw, module, 2, &message)) throw std::runtime_error(message);
    const abl::Owned<LLVMOpaqueExecutionEngine, LLVMDisposeExecutionEngine> engine(raw);
    LLVMAddGlobalMapping(raw, LLVMGetNamedFunction(module, "accumulate"), reinterpret_cast<void *>(accumulate));
    const auto compiled = [raw](const char *name) { return reinterpret_cast<void *>(LLVMGetFunctionAddress(raw, name)); };
    report(compiled("divide"), compiled("add_twice"));
}

} // namespace

int main(int count, char **words) try {
    Compiler compiler{count > 1 ? words[1] : nullptr};
    compiler.llvm.configure(compiler.types, compiler.module);
    describe_types(compiler.types);
    compile_divide(compiler);
    compile_add_twice(compiler);
    compiler.llvm.rewrite(compiler.types, compiler.module);
    LLVMVerifyModule(compiler.module, LLVMAbortProcessAction, nullptr);
    if (compiler.triple)
        std::puts(abl::Owned<char, LLVMDisposeMessage>(LLVMPrintModuleToString(compiler.module)).get());
    else
        run(compiler.module);
} catch (const std::exception &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
