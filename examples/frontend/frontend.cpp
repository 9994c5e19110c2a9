// A frontend on LLVM-C that holds no rule of any ABI. It prints a module with these definitions, for C to call:
//
//     sample last = {.level = -5};
//     sample divide(sample s, int by) {
//         div_t d = div(s.level, by);
//         s.level = d.quot, s.remainder = d.rem;
//         return last = s;
//     }
//     summary add_twice(summary all, sample s) { return accumulate(accumulate(all, s), s); }
//
// It takes `--target TRIPLE`, and otherwise compiles for the host. docs/frontends.md walks through it.

#include <abilayout.hpp>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>

#include <cstdio>
#include <cstring>

namespace {

struct Compiler {
    const char *triple; // Null is the host.
    abl::Llvm llvm{};
    abl::Context types{triple, llvm.version()};
    abl::Owned<LLVMOpaqueContext, LLVMContextDispose> context{LLVMContextCreate()};
    abl::Owned<LLVMOpaqueBuilder, LLVMDisposeBuilder> builder{LLVMCreateBuilderInContext(context.get())};
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("example", context.get());
    abl::Builder emit{llvm, types, context.get(), builder.get()};

    // Gives a function its first block.
    LLVMValueRef begin(LLVMValueRef function) {
        LLVMPositionBuilderAtEnd(builder.get(), LLVMAppendBasicBlockInContext(context.get(), function, "entry"));
        return function;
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

// The compile unit and the variable are the frontend's own. The type is one call.
void describe_for_debuggers(Compiler &c, LLVMValueRef variable, const char *name, abl::Type type) {
    const abl::Owned<LLVMOpaqueDIBuilder, LLVMDisposeDIBuilder> debug(LLVMCreateDIBuilder(c.module));
    LLVMMetadataRef file = LLVMDIBuilderCreateFile(debug.get(), "example", 7, "", 0);
    LLVMMetadataRef unit = LLVMDIBuilderCreateCompileUnit(debug.get(), LLVMDWARFSourceLanguageC99, file, "", 0, false, "", 0,
                                                          0, "", 0, LLVMDWARFEmissionFull, 0, false, false, "", 0, "", 0);
    LLVMMetadataRef described = c.emit.debug_type(debug.get(), type);
    LLVMGlobalSetMetadata(variable, LLVMGetMDKindIDInContext(c.context.get(), "dbg", 3),
                          LLVMDIBuilderCreateGlobalVariableExpression(debug.get(), unit, name, std::strlen(name), "", 0,
                                                                      file, 1, described, false, nullptr, nullptr, 0));
    LLVMDIBuilderFinalize(debug.get());
    LLVMAddModuleFlag(c.module, LLVMModuleFlagBehaviorWarning, "Debug Info Version", 18,
                      LLVMValueAsMetadata(LLVMConstInt(c.emit.type(ABL_TYPE_INT), LLVMDebugMetadataVersion(), false)));
}

// With the emitters: scalars and records are SSA values, and the IR is the target's from the start.
void compile_divide(Compiler &c, LLVMValueRef last) {
    const abl::Type sample = c.types.type("struct sample"), div_result = c.types.type("div_t");
    const abl::Type signature = c.types.type("struct sample (struct sample, int)"), div = c.types.function("div");
    c.begin(c.emit.declare(c.module, "divide", signature));
    const std::vector<LLVMValueRef> parameters = c.emit.parameters(signature);
    LLVMValueRef s = parameters[0], by = parameters[1];

    LLVMValueRef level = c.emit.extract(abl::place(sample, "level"), s);
    LLVMValueRef d = c.emit.call_value(div, c.emit.declare(c.module, "div", div), {level, by});
    s = c.emit.insert(abl::place(sample, "level"), s, c.emit.extract(abl::place(div_result, "quot"), d));
    s = c.emit.insert(abl::place(sample, "remainder"), s, c.emit.extract(abl::place(div_result, "rem"), d));
    c.emit.store(abl::place(sample, ""), abl::Address(last), s);
    c.emit.ret_value(signature, s);
}

// As naive IR: records are passed and returned by value, and the rewrite pass lowers that later.
void compile_add_twice(Compiler &c) {
    LLVMTypeRef summary = c.emit.type(c.types.type("struct summary"));
    LLVMTypeRef parameters[] = {summary, c.emit.type(c.types.type("struct sample"))};
    LLVMTypeRef signature = LLVMFunctionType(summary, parameters, 2, false);
    LLVMValueRef callee = LLVMAddFunction(c.module, "accumulate", signature), arguments[2];

    LLVMGetParams(c.begin(LLVMAddFunction(c.module, "add_twice", signature)), arguments);
    arguments[0] = LLVMBuildCall2(c.builder.get(), signature, callee, arguments, 2, "once");
    LLVMBuildRet(c.builder.get(), LLVMBuildCall2(c.builder.get(), signature, callee, arguments, 2, "twice"));
}

} // namespace

int main(int count, char **words) try {
    if (count != 1 && (count != 3 || std::strcmp(words[1], "--target") != 0))
        throw std::runtime_error("usage: frontend [--target TRIPLE]");
    Compiler compiler{count == 3 ? words[2] : nullptr};
    compiler.llvm.configure(compiler.types, compiler.module);
    describe_types(compiler.types);
    const abl::Type sample = compiler.types.type("struct sample");
    LLVMValueRef last = compiler.emit.define_variable(compiler.module, "last", sample, {{"level", -5}});
    describe_for_debuggers(compiler, last, "last", sample);
    compile_divide(compiler, last);
    compile_add_twice(compiler);
    compiler.llvm.rewrite(compiler.types, compiler.module);
    LLVMVerifyModule(compiler.module, LLVMAbortProcessAction, nullptr);
    std::puts(abl::Owned<char, LLVMDisposeMessage>(LLVMPrintModuleToString(compiler.module)).get());
} catch (const std::exception &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
