/* Constants, variables, the list of declarations, and wrappers. */
#include "check.h"

static const char SOURCE[] = "enum { ROW = -100 };\n"
                             "extern const int limit;\n"
                             "static const struct { const char *name; const int *at; } entry = {\"one\", &limit + 1};\n"
                             "static inline int twice(int x) { return 2 * x; }\n";

static void constants(abl_context *context) {
    abl_constant *found, *literal;
    SIZED(abl_constant_info, info);
    SIZED(abl_relocation_info, address);
    OK(abl_constant_evaluate(context, "ROW * 2L", &found, &error));
    OK(abl_constant_get_info(found, &info, &error));
    CHECK(info.value_type == ABL_TYPE_LONG && info.value_kind == ABL_VALUE_SIGNED && (int64_t)info.value_low == -200);
    CHECK(info.data_bytes == 4 && memcmp(info.data, "\xff\xff\xff\x38", 4) == 0);
    abl_constant_free(found);

    OK(abl_constant_find(context, "entry", &found, &error));
    OK(abl_constant_get_relocation(found, 1, &address, &error));
    CHECK(address.offset_bytes == 4 && address.addend_bytes == 4);
    CHECK_TEXT(address.name, "limit");
    OK(abl_constant_get_literal(found, 0, &literal, &error));
    OK(abl_constant_get_info(literal, &info, &error));
    CHECK(info.string_length == 3 && info.code_unit_bytes == 1);
    CHECK_TEXT((const char *)info.data, "one");
    abl_constant_free(literal);
    abl_constant_free(found);
    FAILS(abl_constant_find(context, "limit", &found, &error), ABL_STATUS_INVALID, "it is a variable");
    FAILS(abl_constant_find(context, "RAW", &found, &error), ABL_STATUS_NOT_FOUND, "`ROW`");
}

static void listing(abl_context *context) {
    const uint32_t kinds[] = {ABL_DECLARATION_ENUM, ABL_DECLARATION_CONSTANT, ABL_DECLARATION_VARIABLE,
                              ABL_DECLARATION_CONSTANT, ABL_DECLARATION_FUNCTION};
    abl_declarations *all;
    SIZED(abl_declaration_info, info);
    OK(abl_declarations_new(context, &all, &error));
    CHECK(abl_declarations_get_count(all) == COUNT(kinds));
    for (uint32_t index = 0; index < COUNT(kinds); index++) {
        OK(abl_declarations_get_item(all, index, &info, &error));
        CHECK(info.kind == kinds[index] && info.line == (index ? index : 1));
        CHECK_TEXT(info.file_name, "test.h");
    }
    abl_declarations_free(all);
}

static void symbols(abl_context *context) {
    abl_text *written;
    const char *header = "test.h";
    OK(abl_variable_declare(context, "own", ABL_TYPE_SHORT, NULL, ABL_VARIABLE_THREAD_LOCAL, &error));
    OK(abl_variable_write_llvm(context, "own", &written, &error));
    CHECK_TEXT(abl_text_get_data(written), "@own = external thread_local global i16, align 2");
    abl_text_free(written);

    OK(abl_context_write_wrappers(context, &header, 1, NULL, 0, &written, &error));
    CHECK(strstr(abl_text_get_data(written), "int twice__extern(int argument_0) { return twice(argument_0); }"));
    abl_text_free(written);
    FAILS(abl_function_get_symbol(context, "twice", &written, &error), ABL_STATUS_INVALID, "no symbol");
    OK(abl_context_use_wrappers(context, NULL, 0, &error));
    OK(abl_function_get_symbol(context, "twice", &written, &error));
    CHECK_TEXT(abl_text_get_data(written), "twice__extern");
    abl_text_free(written);
}

int main(void) {
    abl_context *context = context_with("powerpc-linux-gnu", SOURCE);
    constants(context);
    listing(context);
    symbols(context);
    abl_context_free(context);
    puts("ok");
    return 0;
}
