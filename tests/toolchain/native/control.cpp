// Builds through abl_builder and the C++ wrapper, checks what is handed back and what is refused, and prints the module.
// Its argument is the triple. control_peer.cpp is the other half.

#include <abilayout.hpp>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK(condition) ((condition) ? void() : (std::fprintf(stderr, "line %d: %s\n", __LINE__, #condition), std::exit(1)))

namespace {

LLVMContextRef context = LLVMContextCreate();
LLVMModuleRef module = LLVMModuleCreateWithNameInContext("control", context);
LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);

std::string printed() { return abl::Owned<char, LLVMDisposeMessage>(LLVMPrintModuleToString(module)).get(); }

template <class Action> void refuses(const char *message, Action action) {
    const std::string before = printed();
    std::string said = "no error";
    try {
        action();
    } catch (const abl::Error &error) {
        said = error.what();
    }
    if (said.find(message) == std::string::npos) std::fprintf(stderr, "%s\ndoes not say: %s\n", said.c_str(), message);
    CHECK(said.find(message) != std::string::npos && printed() == before);
}

LLVMValueRef begin(LLVMValueRef function) {
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
    return function;
}

LLVMAttributeRef attribute(const char *name) {
    return LLVMCreateEnumAttribute(context, LLVMGetEnumAttributeKindForName(name, std::strlen(name)), 0);
}

// struct big guarded(struct big b, struct pair p, int *mark) {
//     try { return risky(p, b, mark); } catch (...) { b.words[0] = -1; return b; }
// }
void define_guarded(abl::Context &types, const abl::Builder &emit) {
    const abl::Type type = types.function("guarded"), risky = types.function("risky"), big = types.type("struct big");
    LLVMValueRef function = begin(emit.declare(module, "guarded", type)), callee = emit.declare(module, "risky", risky);
    LLVMSetPersonalityFn(function, emit.declare(module, "__gxx_personality_v0", types.type("int (int, ...)")));
    const std::vector<LLVMValueRef> given = emit.parameters(type, ABL_PROLOGUE_RECORDS_IN_MEMORY);
    const std::vector<LLVMValueRef> arguments = {emit.load(abl::place(types.type("struct pair"), ""), abl::Address(given[1])), given[0], given[2]};
    abl::CallOptions options;
    options.unwind = LLVMAppendBasicBlockInContext(context, function, "caught");
    options.destination = emit.allocate_result(type);
    refuses("argument 2 must have the type `%struct.big`, not `%struct.pair`", [&] {
        emit.call_value(risky, callee, {arguments[0], arguments[0], given[2]}, options);
    });
    refuses("takes 3 arguments, and 1", [&] { emit.call_value(risky, callee, {given[0]}); });
    refuses("argument 3 is NULL", [&] { emit.call_value(risky, callee, {given[1], given[0], nullptr}); });
    refuses("is in a function of the type", [&] { emit.parameters(types.type("void (void)")); });
    refuses("is not variadic", [&] { emit.start_list(options.destination); });
    refuses("has a result, and none was given", [&] { emit.ret_value(type); });
    LLVMValueRef result = emit.call_value(risky, callee, arguments, options);
    CHECK(emit.instructions().size() == 1 && LLVMIsAInvokeInst(emit.instructions()[0]));
    emit.add_attribute(ABL_CALL_POSITION_FUNCTION, attribute("cold"));
    emit.add_attribute(3, attribute("nonnull"));
    CHECK(printed().find(" nonnull %") != std::string::npos && printed().find("cold") != std::string::npos);
    refuses("does not cross the call as itself", [&] { emit.add_attribute(1, attribute("noundef")); });
    refuses("no argument 4", [&] { emit.add_attribute(4, attribute("noundef")); });
    emit.ret_value(type, result);
    refuses("has a terminator already", [&] { emit.ret_value(type, result); });

    LLVMPositionBuilderAtEnd(builder, options.unwind);
    LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0), parts[] = {pointer, emit.type(ABL_TYPE_INT)};
    LLVMValueRef pad = LLVMBuildLandingPad(builder, LLVMStructTypeInContext(context, parts, 2, false), nullptr, 1, "");
    LLVMAddClause(pad, LLVMConstNull(pointer));
    const abl::Type enter = types.type("void *(void *)"), leave = types.type("void (void)");
    emit.call_value(enter, emit.declare(module, "__cxa_begin_catch", enter), {LLVMBuildExtractValue(builder, pad, 0, "")});
    CHECK(!emit.call_value(leave, emit.declare(module, "__cxa_end_catch", leave), {}));
    emit.with_tbaa().store(abl::place(big, "words[0]"), abl::Address(given[0]), LLVMConstAllOnes(emit.type(ABL_TYPE_LONG)));
    CHECK(LLVMGetMetadata(emit.instructions().at(0), LLVMGetMDKindIDInContext(context, "tbaa", 4)) ==
          LLVMMetadataAsValue(context, emit.tbaa_tag(ABL_TYPE_LONG)));
    emit.ret_value(type, given[0]);
}

// struct pair partly(int n, ...) { struct pair p; p.high = va_arg(list, signed char); return p; }
void define_partly(abl::Context &types, const abl::Builder &emit) {
    const abl::Type type = types.function("partly"), pair = types.type("struct pair"), flexible = types.type("struct flexible");
    begin(emit.declare(module, "partly", type));
    const abl::Address list = emit.allocate(types.type("va_list")), object = emit.allocate(pair);
    emit.start_list(list);
    LLVMValueRef high = emit.next_value(ABL_TYPE_SIGNED_CHAR, list);
    emit.end_list(list);
    LLVMValueRef passed = emit.to_argument(types.type("va_list"), list);
    CHECK(passed == list.pointer && emit.to_object(types.type("va_list"), passed).pointer == passed);

    emit.store(abl::place(pair, "high"), object, high);
    CHECK(emit.instructions().size() == 2 && LLVMIsALoadInst(emit.instructions()[0]) && LLVMIsAStoreInst(emit.instructions()[1]));
    CHECK(emit.load(abl::place(pair, "high"), object) != emit.instructions().at(0) && LLVMIsALoadInst(emit.instructions()[0]));
    emit.copy(pair, emit.allocate(pair), object);
    CHECK(!emit.instructions().empty() && LLVMIsAStoreInst(emit.instructions().back()));
    refuses("has no fields", [&] { emit.extract(abl::place(ABL_TYPE_SIGNED_CHAR, ""), high); });
    refuses("the record must have the type", [&] { emit.extract(abl::place(pair, "high"), object.pointer); });
    LLVMValueRef headless = LLVMConstNull(emit.value_type(flexible));
    refuses("flexible array", [&] { emit.extract(abl::place(flexible, "rest[1]"), headless); });

    // The other fields are poison, and travel in one register with this one.
    emit.ret_value(type, emit.insert(abl::place(pair, "high"), LLVMGetPoison(emit.value_type(pair)), high));
}

void define_variables(abl::Context &types, const abl::Builder &emit) {
    const abl::Type big = types.type("struct big"), pointer = types.type("void *const");
    LLVMValueRef table = emit.define_variable(module, "table", big);
    const auto address_of = [](uint32_t symbol) { return std::vector{abl::Initializer::address("", symbol)}; };
    CHECK(!LLVMIsGlobalConstant(table) && LLVMIsGlobalConstant(emit.define_variable(module, "to", pointer, address_of(0), {table})));
    refuses("defines `table` already", [&] { emit.define_variable(module, "table", big); });
    refuses("something else has the name", [&] { emit.define_variable(module, "partly", big); });
    refuses("there is no symbol 1", [&] { emit.define_variable(module, "fresh", pointer, address_of(1), {table}); });
    LLVMValueRef parameter = LLVMGetParam(LLVMGetNamedFunction(module, "guarded"), 0);
    refuses("symbol 0 is not a constant", [&] { emit.constant(pointer, address_of(0), {parameter}); });
    LLVMAddGlobal(module, emit.type(ABL_TYPE_INT), "other");
    refuses("has `other` as `i32` already", [&] { emit.define_variable(module, "other", big); });
}

} // namespace

int main(int, char **words) {
    const abl::Llvm llvm;
    abl::Context types(words[1], llvm.version());
    types.parse_c("struct pair { signed char low : 3, high : 5; short rest; }; struct big { long words[9]; };"
                  "struct flexible { int count; char rest[]; }; struct pair partly(int, ...);"
                  "struct big risky(struct pair, struct big, int *), guarded(struct big, struct pair, int *);");
    const abl::Builder emit(llvm, types, context, builder);
    define_guarded(types, emit);
    define_partly(types, emit);
    define_variables(types, emit);
    LLVMVerifyModule(module, LLVMAbortProcessAction, nullptr);
    std::puts(printed().c_str());
}
