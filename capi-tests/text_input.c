/* C text in; LLVM types, JSON and errors out. */
#include "check.h"

static const char SOURCE[] = "typedef enum { OFF = -1, ON } state;\n"
                             "struct cell { state s; _Complex float z; };\n"
                             "struct grid { char tag; struct cell rows[2][3]; };\n"
                             "int paint(struct grid *where, ...) __asm__(\"paint_v2\");\n";

/* Spells a type from its nodes alone, as a frontend would build it. */
static void spell(const abl_llvm_type *tree, uint32_t index, char *out) {
    SIZED(abl_llvm_node, node);
    OK(abl_llvm_type_get_node(tree, index, &node, &error));
    out += strlen(out);
    if (node.kind == ABL_LLVM_INTEGER) {
        sprintf(out, "i%d", (int)node.count);
    } else if (node.kind == ABL_LLVM_RECORD) {
        sprintf(out, "%%%s", node.name);
    } else if (node.kind == ABL_LLVM_ARRAY) {
        sprintf(out, "[%d x ", (int)node.count);
        spell(tree, node.first_child, out);
        strcat(out, "]");
    } else {
        CHECK(node.kind == ABL_LLVM_PACKED_STRUCT);
        for (uint32_t child = 0; child < node.child_count; child++) {
            strcat(out, child ? ", " : "<{ ");
            spell(tree, node.first_child + child, out);
        }
        strcat(out, " }>");
    }
}

static void check_llvm_type(const abl_context *context) {
    abl_llvm_type *body;
    abl_text *module;
    char walked[200] = "";
    OK(abl_llvm_type_new_body(context, type_named(context, "grid"), &body, &error));
    spell(body, 0, walked);
    CHECK_TEXT(walked, "<{ i8, [3 x i8], [2 x [3 x %struct.cell]] }>");
    CHECK_TEXT(abl_llvm_type_get_spelling(body), walked);
    abl_llvm_type_free(body);
    OK(abl_context_write_llvm(context, &module, &error));
    CHECK(strstr(abl_text_get_data(module), "%struct.cell = type <{ i32, { float, float } }>"));
    abl_text_free(module);
}

static void check_declarations(const abl_context *context) {
    SIZED(abl_type_info, info);
    SIZED(abl_enumerator, enumerator);
    SIZED(abl_function_info, function);
    const char *name;
    abl_type parameter;
    OK(abl_type_get_info(context, type_named(context, "state"), &info, &error));
    CHECK(info.kind == ABL_KIND_ENUM && info.count == 2 && info.inner_type == ABL_TYPE_INT && (info.traits & ABL_TRAIT_SIGNED));
    OK(abl_type_get_enumerator(context, info.canonical_type, 0, &enumerator, &error));
    CHECK(strcmp(enumerator.name, "OFF") == 0 && (int64_t)enumerator.value_low == -1);
    OK(abl_function_find(context, "paint", &function, &error));
    CHECK_TEXT(function.asm_label, "paint_v2");
    OK(abl_function_get_parameter_name(context, "paint", 0, &name, &error));
    CHECK_TEXT(name, "where");
    OK(abl_type_get_parameter(context, function.function_type, 0, &parameter, &error));
    OK(abl_type_get_info(context, parameter, &info, &error));
    CHECK(info.kind == ABL_KIND_POINTER && info.size_bytes == 4 && info.inner_type == type_named(context, "struct grid"));
}

static void check_json(const abl_context *context) {
    abl_context *again = context_with("powerpc-linux-gnu", "");
    abl_text *json;
    OK(abl_context_write_json(context, &json, &error));
    OK(abl_context_parse_json(again, abl_text_get_data(json), abl_text_get_length_bytes(json), NULL, &error));
    abl_access plan = plan_for(again, type_named(again, "grid"), "rows[1][2].z.imag");
    CHECK(plan.offset_bytes == 72 && plan.byte_order == ABL_ORDER_BIG && plan.value_kind == ABL_VALUE_SINGLE);
    abl_text_free(json);
    abl_context_free(again);
}

static void check_failed_parse(abl_context *context) {
    const char *bad = "struct kept { int a; };\n# 40 \"other.h\"\nstruct lost { flaot b; };";
    SIZED(abl_position, position);
    abl_type found;
    CHECK(abl_context_parse_c(context, bad, strlen(bad), NULL, &error) == ABL_STATUS_NOT_FOUND);
    CHECK(abl_error_get_position(error, &position) == ABL_STATUS_OK && position.line == 40 && position.column == 15);
    CHECK_TEXT(position.file_name, "other.h");
    CHECK_TEXT(position.excerpt, "struct lost { flaot b; };");
    FAILS(ABL_STATUS_NOT_FOUND, ABL_STATUS_NOT_FOUND, "did you mean `float`?");
    FAILS(abl_type_find(context, "struct kept", &found, &error), ABL_STATUS_NOT_FOUND, "struct kept");
}

int main(void) {
    abl_context *context = context_with("powerpc-linux-gnu", SOURCE);
    check_failed_parse(context);
    check_llvm_type(context);
    check_declarations(context);
    check_json(context);
    abl_context_free(context);
    puts("ok");
    return 0;
}
