/* frontend.cpp in plain C. It takes the same arguments and prints the same module. */

#include <abilayout_literals.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static abl_error *error, **first;
static abl_llvm *llvm;
static abl_context *types;
static abl_builder *emit;
static LLVMContextRef context;
static LLVMBuilderRef builder;
static LLVMModuleRef module;

/* A call after a failed one does nothing, so one check ends a run of them. LLVM must not be given their outputs before it. */
static void check(void) {
    if (!error) return;
    fprintf(stderr, "error: %s\n", abl_error_get_message(error));
    exit(1);
}

static abl_type type_named(const char *name) {
    abl_type type;
    abl_type_parse(types, name, &type, first);
    return type;
}

static LLVMTypeRef llvm_type(abl_type type) {
    LLVMTypeRef made;
    abl_builder_get_type(emit, type, &made, first);
    check();
    return made;
}

/* Gives a function its first block. */
static LLVMValueRef begin(LLVMValueRef function) {
    check();
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, "entry"));
    return function;
}

/* A null triple is the host. */
static void start(const char *triple) {
    context = LLVMContextCreate();
    builder = LLVMCreateBuilderInContext(context);
    module = LLVMModuleCreateWithNameInContext("example", context);
    first = abl_error_keep_first(&error);
    abl_llvm_new(NULL, &llvm, first);
    abl_context_new(triple, ABL_STRUCT(abl_target_options, .llvm_version = abl_llvm_get_version(llvm)), &types, first);
    abl_builder_new(llvm, types, context, builder, &emit, first);
    abl_llvm_configure_module(llvm, types, module, first);
}

static abl_type describe_types(void) {
    const char *source = "typedef struct { int quot, rem; } div_t;"
                         "div_t div(int, int);"
                         "struct summary { double total; int count; };";
    abl_type sample;
    abl_record_make(types, ABL_KIND_STRUCT, "sample", ABL_STRUCT(abl_record_spec, .flags = ABL_RECORD_PACKED),
                    ABL_FIELDS(ABL_BIT_FIELD("channel", ABL_TYPE_UNSIGNED_CHAR, 3), ABL_BIT_FIELD("level", ABL_TYPE_INT, 18),
                               ABL_BIT_FIELD("remainder", ABL_TYPE_INT, 6), ABL_FIELD("time", ABL_TYPE_SHORT)),
                    &sample, first);
    abl_context_parse_c(types, source, strlen(source), NULL, first);
    return sample;
}

/* The compile unit and the variable are the frontend's own. The type is one call. */
static void describe_for_debuggers(LLVMValueRef variable, const char *name, abl_type type) {
    LLVMDIBuilderRef debug = LLVMCreateDIBuilder(module);
    LLVMMetadataRef file = LLVMDIBuilderCreateFile(debug, "example", 7, "", 0), described;
    LLVMMetadataRef unit = LLVMDIBuilderCreateCompileUnit(debug, LLVMDWARFSourceLanguageC99, file, "", 0, 0, "", 0, 0, "", 0,
                                                          LLVMDWARFEmissionFull, 0, 0, 0, "", 0, "", 0);
    abl_builder_get_debug_type(emit, debug, type, &described, first);
    check();
    LLVMGlobalSetMetadata(variable, LLVMGetMDKindIDInContext(context, "dbg", 3),
                          LLVMDIBuilderCreateGlobalVariableExpression(debug, unit, name, strlen(name), "", 0, file, 1,
                                                                      described, 0, NULL, NULL, 0));
    LLVMDIBuilderFinalize(debug);
    LLVMDisposeDIBuilder(debug);
    LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorWarning, "Debug Info Version", 18,
                      LLVMValueAsMetadata(LLVMConstInt(llvm_type(ABL_TYPE_INT), LLVMDebugMetadataVersion(), 0)));
}

/* With the emitters: scalars and records are SSA values, and the IR is the target's from the start. */
static void compile_divide(abl_type sample, LLVMValueRef last) {
    const abl_type signature = type_named("struct sample (struct sample, int)"), div_result = type_named("div_t");
    abl_function_info div = ABL_SIZED(abl_function_info);
    LLVMValueRef function, callee, parameters[2], s, level, d, quotient, remainder;
    abl_builder_declare(emit, module, "divide", signature, &function, first);
    begin(function);
    abl_builder_prologue(emit, signature, 0, parameters, 2, first);
    check();

    abl_builder_extract(emit, sample, "level", parameters[0], NULL, &level, first);
    abl_function_find(types, "div", &div, first);
    abl_builder_declare(emit, module, "div", div.function_type, &callee, first);
    abl_builder_call(emit, div.function_type, callee, ABL_ARRAY(LLVMValueRef, level, parameters[1]), NULL, &d, first);
    abl_builder_extract(emit, div_result, "quot", d, NULL, &quotient, first);
    abl_builder_insert(emit, sample, "level", parameters[0], NULL, quotient, &s, first);
    abl_builder_extract(emit, div_result, "rem", d, NULL, &remainder, first);
    abl_builder_insert(emit, sample, "remainder", s, NULL, remainder, &s, first);
    abl_builder_store(emit, sample, "", last, NULL, s, first);
    abl_builder_return(emit, signature, s, first);
}

/* As naive IR: records are passed and returned by value, and the rewrite pass lowers that later. */
static void compile_add_twice(abl_type sample) {
    LLVMTypeRef summary = llvm_type(type_named("struct summary")), parameters[] = {summary, llvm_type(sample)};
    LLVMTypeRef signature = LLVMFunctionType(summary, parameters, 2, 0);
    LLVMValueRef callee = LLVMAddFunction(module, "accumulate", signature), arguments[2];

    LLVMGetParams(begin(LLVMAddFunction(module, "add_twice", signature)), arguments);
    arguments[0] = LLVMBuildCall2(builder, signature, callee, arguments, 2, "once");
    LLVMBuildRet(builder, LLVMBuildCall2(builder, signature, callee, arguments, 2, "twice"));
}

static void finish(void) {
    abl_llvm_rewrite_module(llvm, types, module, first);
    check();
    LLVMVerifyModule(module, LLVMAbortProcessAction, NULL);
    char *text = LLVMPrintModuleToString(module);
    puts(text);
    LLVMDisposeMessage(text);
    abl_builder_free(emit);
    abl_context_free(types);
    abl_llvm_free(llvm);
    LLVMDisposeBuilder(builder);
    LLVMContextDispose(context);
}

int main(int count, char **words) {
    if (count != 1 && (count != 3 || strcmp(words[1], "--target") != 0)) {
        fputs("error: usage: twin [--target TRIPLE]\n", stderr);
        return 1;
    }
    start(count == 3 ? words[2] : NULL);
    const abl_type sample = describe_types();
    LLVMValueRef last;
    abl_builder_define_variable(emit, module, "last", sample, ABL_INITIALIZERS(abl_initial_signed("level", -5)), NULL, 0, &last, first);
    describe_for_debuggers(last, "last", sample);
    compile_divide(sample, last);
    compile_add_twice(sample);
    finish();
}
