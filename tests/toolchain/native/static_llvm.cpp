// Builds through the C++ wrapper in an LLVM that is linked statically, prints the module, and checks the refusals.

#include <abilayout.hpp>
#include <llvm-c/Analysis.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

static void *find_llvm_function(void *, const char *name) {
#define F(function) if (std::strcmp(name, #function) == 0) return reinterpret_cast<void *>(function);
#include <abilayout_llvm_functions.def>
    return nullptr;
}

template <class Action> static void refuses(const char *message, Action action) {
    try {
        action();
        std::fprintf(stderr, "no error said: %s\n", message);
    } catch (const abl::Error &error) {
        if (std::strstr(error.what(), message)) return;
        std::fprintf(stderr, "%s\ndoes not say: %s\n", error.what(), message);
    }
    std::exit(1);
}

int main() {
    refuses("this process: there is no LLVM", [] { abl::Llvm(); });
    const abl::Llvm llvm(find_llvm_function, nullptr);
    abl::Context types(nullptr, llvm.version()), older(nullptr, 16);
    refuses("bad.h:1:8: ", [&] { types.parse_c("struct ;", "bad.h"); });
    types.parse_c("struct row { char *name; short cells[40]; int mark : 5; };");
    const abl::Type row = types.type("struct row"), pick = types.type("struct row (int, ...)");

    const abl::Type link = types.type("struct node *"), node = types.info(link).inner_type;
    refuses("field `self`", [&] { types.define(ABL_KIND_STRUCT, "node", {abl::field("self", node)}); });
    if (types.define(ABL_KIND_STRUCT, "node", {abl::field("next", link)}) != node) return 1;
    refuses("already defined", [&] { types.define(ABL_KIND_STRUCT, "node", {}); });

    LLVMContextRef context = LLVMContextCreate(), other = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("static", context);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    const abl::Builder emit(llvm, types, context, builder);
    const auto begin = [&](LLVMValueRef function) {
        LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
        std::vector<LLVMValueRef> arguments(LLVMCountParams(function));
        LLVMGetParams(function, arguments.data());
        return arguments;
    };
    const auto global = [&](const char *name, LLVMValueRef value) {
        LLVMValueRef made = LLVMAddGlobal(module, LLVMTypeOf(value), name);
        LLVMSetInitializer(made, value);
        return made;
    };
    LLVMTypeRef i32 = emit.type(ABL_TYPE_INT), pointer = LLVMPointerTypeInContext(context, 0);

    // Clang writes `declare i32 @old(...) "no-prototype"` for WebAssembly.
    abl::Context wasm("wasm32-unknown-unknown", llvm.version());
    LLVMModuleRef foreign = LLVMModuleCreateWithNameInContext("wasm", other);
    LLVMValueRef old = abl::Builder(llvm, wasm, other, nullptr).declare(foreign, "old", wasm.type("int ()"));
    if (!LLVMIsFunctionVarArg(LLVMGlobalGetValueType(old))) return 1;
    if (!LLVMGetStringAttributeAtIndex(old, LLVMAttributeFunctionIndex, "no-prototype", 12)) return 1;

    // struct row table = {.name = word + 1, .cells[3] = 37, .mark = -5};
    std::vector<abl_initializer> values(3, abl::sized<abl_initializer>());
    values[0].path = "name", values[0].kind = ABL_INITIAL_ADDRESS, values[0].low = 1;
    values[1].path = "cells[3]", values[1].low = 37;
    values[2] = abl::Initializer("mark", -5);
    LLVMValueRef word = global("word", LLVMConstStringInContext(context, "ok", 2, false));
    const abl::Address table(global("table", emit.constant(row, values, {word})));
    const auto name_in_word = abl::Initializer::address("name", 0, 1);
    if (emit.constant(row, {name_in_word, {"cells[3]", 37}, {"mark", -5}}, {word}) != LLVMGetInitializer(table.pointer)) return 1;
    refuses("no LLVM builder is positioned", [&] { emit.load(abl::place(row, "mark"), table); });
    refuses("for LLVM 16, and this is LLVM", [&] { llvm.rewrite(older, module); });
    refuses("is NULL", [&] { llvm.rewrite(types, nullptr); });
    refuses("something else has the name", [&] { emit.declare(module, "table", pick); });

    // Clang writes `@own = external thread_local constant i16, align 2`.
    types.parse_c("extern _Thread_local const short own; extern int taken __asm__(\"other\"); void other(void);");
    LLVMValueRef own = emit.declare_variable(module, "own");
    if (!LLVMIsThreadLocal(own) || !LLVMIsGlobalConstant(own) || LLVMGetAlignment(own) != 2) return 1;
    if (LLVMGlobalGetValueType(own) != emit.type(ABL_TYPE_SHORT) || emit.declare_variable(module, "own") != own) return 1;
    emit.declare(module, "other", types.function("other"));
    refuses("something else has the name", [&] { emit.declare_variable(module, "taken"); });

    // struct row pick(int, ...) { return va_arg(list, double), va_arg(list, struct row); }
    LLVMValueRef picker = emit.declare(module, "pick", pick);
    const abl::Frame frame = emit.prologue(pick, begin(picker));
    abl::Address list(LLVMBuildAlloca(builder, emit.type(types.type("va_list")), ""));
    LLVMSetAlignment(list.pointer, 16);
    LLVMValueRef start = LLVMGetIntrinsicDeclaration(module, LLVMLookupIntrinsicID("llvm.va_start", 13), &pointer, 1);
    LLVMBuildCall2(builder, LLVMGlobalGetValueType(start), start, &list.pointer, 1, "");
    emit.next_argument(ABL_TYPE_DOUBLE, list);
    emit.copy(row, frame.result, emit.next_argument(row, list));
    refuses("is not a constant", [&] { emit.constant(row, values, {list.pointer}); });
    emit.ret(frame, frame.result);
    refuses("has a terminator already", [&] { emit.next_argument(ABL_TYPE_DOUBLE, list); });
    refuses("the module has `pick` as", [&] { emit.declare(module, "pick", types.type("void (void)")); });

    // int main(void) { struct row r = pick(0, 0.0, table); return r.cells[3] + r.mark + *r.name - (37 - 5 + 'k'); }
    const abl::Type main_type = types.type("int (void)");
    const abl::Frame outer = emit.prologue(main_type, begin(emit.declare(module, "main", main_type)));
    const abl::Address zero(global("zero", LLVMConstNull(emit.type(ABL_TYPE_DOUBLE))));
    const abl::Address picked = emit.call(pick, picker, {zero, zero, table}, {ABL_TYPE_DOUBLE, row});
    const abl_place cell = abl::place(row, "cells[]");
    refuses("must have the type `i64`, not `i32`", [&] { emit.load(cell, picked, {LLVMConstInt(i32, 3, false)}); });
    refuses("another LLVMContextRef", [&] { emit.load(cell, picked, {LLVMConstNull(LLVMInt64TypeInContext(other))}); });
    const abl::Address name(LLVMBuildLoad2(builder, pointer, emit.address(abl::place(row, "name"), picked).pointer, ""));
    LLVMValueRef sum = LLVMConstInt(i32, -(37 - 5 + 'k'), true);
    for (LLVMValueRef term : {emit.load(cell, picked, {LLVMConstInt(emit.type(ABL_TYPE_LONG), 3, false)}),
                              emit.load(abl::place(row, "mark"), picked), emit.load(abl::place(ABL_TYPE_CHAR, ""), name)})
        sum = LLVMBuildAdd(builder, sum, LLVMBuildIntCast2(builder, term, i32, true, ""), "");
    emit.store(abl::place(ABL_TYPE_INT, ""), outer.result, sum);
    emit.ret(outer, outer.result);

    llvm.rewrite(types, module);
    std::puts(LLVMPrintModuleToString(module));
}
