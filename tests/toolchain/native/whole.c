/* Prints a module with the jobs that the example lacks, for the triple that is its argument. whole_peer.c calls it.
 *
 *     char flag = 1;
 *     int table[8] = {[7] = -2};
 *     struct node ring = {.next = &ring, .weight = 3, .ratio = 0.5, .name = "ab", .last = &table[7]};
 *     struct node fixed(void) { return (struct node){.weight = -4}; }
 *     int say(const char *format, ...) { va_list l; va_start(l, format); int n = say_list(format, l); va_end(l); return n; }
 *     int say_list(const char *format, va_list l) { struct pair p = va_arg(l, struct pair); vprintf(format, l); return p.b; }
 */

#include <abilayout_literals.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>

#include <stdio.h>
#include <stdlib.h>

static abl_error *error, **first;
static abl_context *types;
static abl_builder *emit;
static LLVMBuilderRef builder;
static LLVMModuleRef module;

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

static LLVMValueRef declare(const char *symbol, abl_type type) {
    LLVMValueRef function;
    abl_builder_declare(emit, module, symbol, type, &function, first);
    check();
    return function;
}

static void begin(const char *symbol, abl_type type) {
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(LLVMGetModuleContext(module), declare(symbol, type), ""));
}

static void define_data(const abl_llvm *llvm) {
    const abl_type node = type_named("struct node"), getter = type_named("struct node (void)");
    LLVMValueRef flag, table, ring, constant;
    void *declared;
    abl_builder_define_variable(emit, module, "flag", ABL_TYPE_CHAR, ABL_INITIALIZERS(abl_initial_unsigned("", 1)), NULL, 0, &flag, first);
    abl_builder_define_variable(emit, module, "table", type_named("int [8]"),
                                ABL_INITIALIZERS(abl_initial_signed("[7]", -2)), NULL, 0, &table, first);
    abl_llvm_declare_variable(llvm, types, module, "ring", &declared, first);
    abl_builder_define_variable(emit, module, "ring", node,
                                ABL_INITIALIZERS(abl_initial_address("next", 0, 0), abl_initial_signed("weight", 3),
                                                 abl_initial_double("ratio", 0.5), abl_initial_bytes("name", "ab", 2),
                                                 abl_initial_address("last", 1, 28)),
                                ABL_ARRAY(LLVMValueRef, declared, table), &ring, first);
    begin("fixed", getter);
    abl_builder_constant(emit, node, ABL_INITIALIZERS(abl_initial_signed("weight", -4)), NULL, 0, &constant, first);
    abl_builder_return(emit, getter, constant, first);
}

static void define_variadic_functions(void) {
    const abl_type va_list_type = type_named("va_list"), pair = type_named("struct pair");
    const abl_type with_dots = type_named("int (const char *, ...)"), with_list = type_named("int (const char *, va_list)");
    LLVMValueRef parameters[2], list, passed, result, fetched;

    begin("say", with_dots);
    abl_builder_prologue(emit, with_dots, 0, parameters, 1, first);
    abl_builder_allocate(emit, va_list_type, &list, first);
    abl_builder_va_start(emit, list, first);
    abl_builder_to_argument(emit, va_list_type, list, &passed, first);
    abl_builder_call(emit, with_list, declare("say_list", with_list), ABL_ARRAY(LLVMValueRef, parameters[0], passed), NULL, &result, first);
    abl_builder_va_end(emit, list, first);
    abl_builder_return(emit, with_dots, result, first);

    begin("say_list", with_list);
    abl_builder_prologue(emit, with_list, 0, parameters, 2, first);
    abl_builder_to_object(emit, va_list_type, parameters[1], &list, first);
    abl_builder_va_arg(emit, pair, ABL_CONVENTION_C, list, &fetched, first);
    abl_builder_to_argument(emit, va_list_type, list, &passed, first);
    abl_builder_call(emit, with_list, declare("vprintf", with_list), ABL_ARRAY(LLVMValueRef, parameters[0], passed), NULL, NULL, first);
    abl_builder_extract(emit, pair, "b", fetched, NULL, &result, first);
    abl_builder_return(emit, with_list, result, first);
}

int main(int count, char **words) {
    const char *source = "struct pair { double a; int b; };"
                         "extern struct node { struct node *next; float weight; double ratio; char name[3]; int *last; } ring;";
    LLVMContextRef context = LLVMContextCreate();
    abl_llvm *llvm;
    builder = LLVMCreateBuilderInContext(context);
    module = LLVMModuleCreateWithNameInContext("whole", context);
    first = abl_error_keep_first(&error);
    abl_llvm_new(NULL, &llvm, first);
    abl_context_new(words[count - 1], ABL_STRUCT(abl_target_options, .llvm_version = abl_llvm_get_version(llvm)), &types, first);
    abl_context_parse_c(types, source, strlen(source), NULL, first);
    abl_builder_new(llvm, types, context, builder, &emit, first);
    define_data(llvm);
    define_variadic_functions();
    check();
    LLVMVerifyModule(module, LLVMAbortProcessAction, NULL);
    return puts(LLVMPrintModuleToString(module)) < 0;
}
