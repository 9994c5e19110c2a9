/* Call plans, va_arg plans and the target options that change them. The expected IR is clang 22's. */
#include "check.h"

static const char source[] = "struct mixed { int n; double d; }; struct big { long long a[3]; };"
                             "typedef float wide __attribute__((vector_size(32)));"
                             "struct big make(struct mixed m, signed char c, struct big b);"
                             "int print(const char *format, ...);"
                             "void spread(wide v); double weigh(struct mixed m);"
                             "int __attribute__((stdcall)) pascal_like(char c, double d);"
                             "void __attribute__((regcall)) exotic(void);";

static abl_type function_type(const abl_context *context, const char *name) {
    SIZED(abl_function_info, function);
    OK(abl_function_find(context, name, &function, &error));
    return function.function_type;
}

static void check_owned_text(abl_text *text, const char *expected) {
    CHECK_TEXT(abl_text_get_data(text), expected);
    abl_text_free(text);
}

static void check_owned_type(abl_llvm_type *llvm_type, const char *expected) {
    CHECK_TEXT(abl_llvm_type_get_spelling(llvm_type), expected);
    abl_llvm_type_free(llvm_type);
}

static void check_declaration(const char *triple, abl_target_options options, const char *name, const char *expected) {
    abl_context *context;
    abl_call_plan *plan;
    abl_text *symbol, *declaration;
    options.struct_size = sizeof options;
    OK(abl_context_new(triple, &options, &context, &error));
    OK(abl_context_parse_c(context, source, strlen(source), NULL, &error));
    OK(abl_call_plan_new(context, function_type(context, name), NULL, 0, &plan, &error));
    OK(abl_function_get_symbol(context, name, &symbol, &error));
    abl_context_free(context);
    OK(abl_call_plan_get_declaration(plan, abl_text_get_data(symbol), &declaration, &error));
    check_owned_text(declaration, expected);
    abl_text_free(symbol);
    abl_call_plan_free(plan);
}

static void values_and_pieces(const abl_context *context) {
    abl_call_plan *plan;
    abl_llvm_type *llvm_type;
    abl_text *name;
    SIZED(abl_call_info, info);
    SIZED(abl_call_value, value);
    SIZED(abl_call_piece, piece);
    SIZED(abl_call_attribute, attribute);
    OK(abl_call_plan_new(context, function_type(context, "make"), NULL, 0, &plan, &error));
    OK(abl_call_plan_get_info(plan, &info, &error));
    CHECK(info.argument_count == 3 && info.llvm_argument_count == 5 && info.attribute_count == 5 && !info.is_variadic);

    OK(abl_call_plan_get_value(plan, 0, &value, &error));
    CHECK(value.passing == ABL_PASSING_SRET && value.llvm_position == 1 && value.size_bytes == 24);
    OK(abl_call_plan_get_value(plan, 1, &value, &error));
    CHECK(value.passing == ABL_PASSING_DIRECT && value.llvm_position == 2 && value.piece_count == 2);
    CHECK(strstr(value.reason, "INTEGER and SSE") && value.reason_length_bytes == strlen(value.reason));
    OK(abl_call_plan_get_piece(plan, 1, 1, &piece, &llvm_type, &error));
    CHECK(piece.offset_bytes == 8 && piece.size_bytes == 8 && piece.conversion == ABL_CONVERSION_BYTES);
    check_owned_type(llvm_type, "double");
    OK(abl_call_plan_get_piece(plan, 2, 0, &piece, NULL, &error));
    CHECK(piece.extension == ABL_EXTENSION_SIGN);
    OK(abl_call_plan_get_value(plan, 3, &value, &error));
    CHECK(value.passing == ABL_PASSING_BYVAL && value.llvm_position == 5 && value.memory_align_bytes == 8);

    OK(abl_call_plan_get_llvm_type(plan, 2, &llvm_type, &error));
    check_owned_type(llvm_type, "i32");
    OK(abl_call_plan_get_attribute(plan, 3, &attribute, &name, &llvm_type, &error));
    CHECK(attribute.position == 5 && attribute.has_type);
    check_owned_text(name, "byval");
    check_owned_type(llvm_type, "%struct.big");

    FAILS(abl_call_plan_get_value(plan, 4, &value, &error), ABL_STATUS_OUT_OF_RANGE, "index 4");
    FAILS(abl_call_plan_get_piece(plan, 3, 0, &piece, NULL, &error), ABL_STATUS_OUT_OF_RANGE, "index 0");
    FAILS(abl_call_plan_get_info(NULL, &info, &error), ABL_STATUS_INVALID, "NULL");
    abl_call_plan_free(plan);
    abl_call_plan_free(NULL);
}

static void variadic_calls(const abl_context *context) {
    const abl_type extra[] = {ABL_TYPE_FLOAT, type_named(context, "struct mixed")};
    abl_call_plan *plan;
    abl_va_arg_plan *fetch;
    SIZED(abl_call_info, info);
    SIZED(abl_call_piece, piece);
    SIZED(abl_va_arg_info, list);
    SIZED(abl_va_arg_registers, registers);
    SIZED(abl_va_arg_part, part);
    OK(abl_call_plan_new(context, function_type(context, "print"), extra, COUNT(extra), &plan, &error));
    OK(abl_call_plan_get_info(plan, &info, &error));
    CHECK(info.is_variadic && info.fixed_llvm_argument_count == 1 && info.llvm_argument_count == 4);
    OK(abl_call_plan_get_piece(plan, 2, 0, &piece, NULL, &error));
    CHECK(piece.conversion == ABL_CONVERSION_FLOAT && piece.size_bytes == 4 && piece.store_size_bytes == 8);
    abl_call_plan_free(plan);
    FAILS(abl_call_plan_new(context, function_type(context, "make"), extra, 1, &plan, &error), ABL_STATUS_INVALID,
          "not variadic");

    /* The psABI's figure 3.34: fp_offset is at 4, and the last of its registers starts at 160. */
    OK(abl_va_arg_plan_new(context, extra[1], ABL_CONVENTION_C, &fetch, &error));
    OK(abl_va_arg_plan_get_info(fetch, &list, &error));
    CHECK(list.list_size_bytes == 24 && list.register_class_count == 2 && list.stack_size_bytes == 16);
    OK(abl_va_arg_plan_get_registers(fetch, 1, &registers, &error));
    CHECK(registers.is_float && registers.counter_offset_bytes == 4 && registers.last_room == 160);
    OK(abl_va_arg_plan_get_part(fetch, 1, 0, &part, &error));
    CHECK(part.offset_bytes == 8 && part.size_bytes == 8);
    OK(abl_va_arg_plan_get_part(fetch, 2, 0, &part, &error));
    CHECK(part.offset_bytes == 0 && part.size_bytes == 16);
    abl_va_arg_plan_free(fetch);
}

int main(void) {
    const abl_target_options plain = {.struct_size = 0};
    const abl_target_options avx = {.struct_size = sizeof avx, .vector_unit = ABL_VECTOR_UNIT_AVX};
    const abl_target_options soft = {.float_abi = ABL_FLOAT_ABI_SOFT};
    abl_context *context = context_with("x86_64-linux-gnu", source);
    abl_call_plan *plan;
    SIZED(abl_target_info, target);
    values_and_pieces(context);
    variadic_calls(context);
    FAILS(abl_call_plan_new(context, function_type(context, "exotic"), NULL, 0, &plan, &error),
          ABL_STATUS_UNSUPPORTED, "regcall");
    abl_context_free(context);

    check_declaration("x86_64-linux-gnu", plain, "spread", "declare void @spread(ptr byval(<8 x float>) align 32)");
    check_declaration("x86_64-linux-gnu", avx, "spread", "declare void @spread(<8 x float>)");
    check_declaration("riscv64-linux-gnu", plain, "weigh", "declare double @weigh(i32, double)");
    check_declaration("riscv64-linux-gnu", soft, "weigh", "declare double @weigh([2 x i64])");
    check_declaration("i686-pc-windows-msvc", plain, "pascal_like",
                      "declare x86_stdcallcc i32 @\"\\01_pascal_like@12\"(i8 signext, double)");
    FAILS(abl_context_new("aarch64-linux-gnu", &avx, &context, &error), ABL_STATUS_UNSUPPORTED, "`avx`");

    context = context_with("riscv64-linux-gnu", "");
    OK(abl_context_get_target(context, &target, &error));
    CHECK_TEXT(target.llvm_abi_name, "lp64d");
    CHECK(strstr(target.llvm_features, "+m,+a,+f,+d,+c"));
    abl_context_free(context);
    puts("ok");
    return 0;
}
