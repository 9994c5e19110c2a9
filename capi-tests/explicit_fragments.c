/* A frontend that places its own fields, takes the IR for them as text, and interprets the same operations as a list. */
#include "check.h"

static abl_type describe(abl_context *context) {
    abl_type record, row;
    OK(abl_type_make_strided_array(context, ABL_TYPE_SIGNED_CHAR, 10, 3, &row, &error));
    OK(abl_record_declare(context, ABL_KIND_STRUCT, "R", &record, &error));
    abl_explicit_record spec = {.struct_size = sizeof spec, .size_bytes = 16, .align_bytes = 8};
    abl_explicit_field fields[] = {
        {.struct_size = sizeof(abl_explicit_field), .name = "row", .field_type = row, .offset_bits = 13, .size_bits = 30},
        {.name = "low", .field_type = ABL_TYPE_SHORT, .offset_bits = 3, .size_bits = 11},
        {.name = "next", .field_type = ABL_TYPE_UNSIGNED_LONG, .offset_bits = 64, .size_bits = 64},
    };
    FAILS(abl_record_define_explicit(context, record, &spec, fields, 3, &error), ABL_STATUS_INVALID, "overlaps field `low`");
    fields[1].size_bits = 10;
    OK(abl_record_define_explicit(context, record, &spec, fields, 3, &error));
    return record;
}

static void check_section(const abl_fragment *fragment, const char *expected) {
    abl_text *text;
    OK(abl_fragment_write(fragment, ABL_SECTION_BODY, &text, &error));
    CHECK_TEXT(abl_text_get_data(text), expected);
    abl_text_free(text);
}

static void check_text(const abl_context *context, abl_type record) {
    abl_fragment *fragment;
    abl_operand loaded, made, table;
    abl_text *text;
    SIZED(abl_address, base);
    abl_place place = {.struct_size = sizeof place, .root_type = record, .offset_bits = 3, .size_bits = 10};
    OK(abl_fragment_new("v", &fragment, &error));
    OK(abl_fragment_add_input(fragment, "%my object", &base.pointer, &error));
    OK(abl_emit_load(context, fragment, &place, &base, NULL, 0, &loaded, &error));
    const char *load = "  %v1 = load i16, ptr %\"my object\", align 8\n  %v3 = shl i16 %v1, 3\n  %v5 = ashr i16 %v3, 6\n";
    FAILS(abl_emit_store(context, fragment, &place, &base, NULL, 0, base.pointer, &error), ABL_STATUS_INVALID, "`i16` is needed");
    FAILS(abl_emit_store(context, fragment, &place, &base, NULL, 0, 999, &error), ABL_STATUS_OUT_OF_RANGE, "operand");
    FAILS(abl_emit_address(context, fragment, &place, &base, NULL, 0, &base, &error), ABL_STATUS_INVALID, "no address");
    check_section(fragment, load);

    OK(abl_fragment_add_input(fragment, "@table", &table, &error));
    abl_initializer values[] = {
        {.struct_size = sizeof(abl_initializer), .path = "low", .low = UINT64_MAX, .high = UINT64_MAX},
        {.offset_bits = 64, .size_bits = 64, .kind = ABL_INITIAL_ADDRESS, .symbol = table},
    };
    OK(abl_emit_constant(context, fragment, record, values, COUNT(values), &made, &error));
    OK(abl_fragment_write_operand(fragment, made, 1, &text, &error));
    CHECK(strstr(abl_text_get_data(text), "%struct.R <{ i8 -8, [5 x i8] c\"\\1F\\00") && strstr(abl_text_get_data(text), "ptrtoint (ptr @table"));
    abl_text_free(text);
    abl_fragment_free(fragment);
}

static unsigned width_of(const abl_fragment *fragment, abl_operand operand) {
    abl_llvm_type *type;
    SIZED(abl_llvm_node, node);
    OK(abl_fragment_get_operand_type(fragment, operand, &type, &error));
    OK(abl_llvm_type_get_node(type, 0, &node, &error));
    abl_llvm_type_free(type);
    return node.kind == ABL_LLVM_INTEGER ? (unsigned)node.count : 64;
}

/* Carries the operations out on little-endian `memory`. Pointers are offsets into it. */
static void interpret(const abl_fragment *fragment, uint64_t *values, unsigned char *memory) {
    SIZED(abl_operand_info, info);
    SIZED(abl_operation, op);
    for (abl_operand operand = 0; operand < abl_fragment_get_operand_count(fragment); operand++) {
        OK(abl_fragment_get_operand(fragment, operand, &info, &error));
        if (info.kind == ABL_OPERAND_INTEGER)
            values[operand] = info.low;
    }
    for (uint32_t index = 0; index < abl_fragment_get_operation_count(fragment); index++) {
        abl_operand first, second;
        OK(abl_fragment_get_operation(fragment, index, &op, &error));
        OK(abl_fragment_get_item(fragment, index, 0, &first, &error));
        OK(abl_fragment_get_item(fragment, index, op.operand_count - 1, &second, &error));
        unsigned unused = 64 - width_of(fragment, first);
        uint64_t a = values[first], b = values[second], result = 0;
        int64_t extended = (int64_t)(a << unused) >> unused;
        switch (op.opcode) {
        case ABL_OP_LOAD: CHECK(width_of(fragment, op.defined) == 8), result = memory[a]; break;
        case ABL_OP_STORE: CHECK(unused == 56), memory[b] = (unsigned char)a; continue;
        case ABL_OP_OFFSET: case ABL_OP_ADD: result = a + b; break;
        case ABL_OP_MUL: result = a * b; break;
        case ABL_OP_AND: result = a & b; break;
        case ABL_OP_OR: result = a | b; break;
        case ABL_OP_XOR: result = a ^ b; break;
        case ABL_OP_SHL: result = a << b; break;
        case ABL_OP_LSHR: result = a >> b; break;
        case ABL_OP_ASHR: result = (uint64_t)(extended >> b); break;
        case ABL_OP_SEXT: result = (uint64_t)extended; break;
        default: CHECK(op.opcode == ABL_OP_TRUNC || op.opcode == ABL_OP_ZEXT), result = a;
        }
        values[op.defined] = result & UINT64_MAX >> (64 - width_of(fragment, op.defined));
    }
}

static void check_list(const abl_context *context, abl_type record) {
    abl_fragment *fragment;
    abl_operand index, stored, loaded;
    SIZED(abl_address, base);
    abl_place place = {.struct_size = sizeof place, .root_type = record, .path = "row[]"};
    OK(abl_fragment_new(NULL, &fragment, &error));
    OK(abl_fragment_add_input(fragment, NULL, &base.pointer, &error));
    OK(abl_fragment_add_input(fragment, NULL, &index, &error));
    OK(abl_fragment_add_input(fragment, NULL, &stored, &error));
    OK(abl_emit_load(context, fragment, &place, &base, &index, 1, &loaded, &error));
    OK(abl_emit_store(context, fragment, &place, &base, &index, 1, stored, &error));
    CHECK(abl_fragment_get_operand_count(fragment) < 200);
    for (int element = 0; element < 10; element++) {
        unsigned char memory[16] = "a record's bits", expected[16];
        uint64_t values[200] = {0}, old;
        char path[20];
        sprintf(path, "row[%d]", element);
        abl_access plan = plan_for(context, record, path);
        memcpy(expected, memory, sizeof memory);
        OK(abl_access_read_integer(&plan, expected, sizeof expected, &old, NULL, &error));
        OK(abl_access_write_integer(&plan, expected, sizeof expected, (uint64_t)-3, UINT64_MAX, &error));
        values[index] = (uint64_t)element, values[stored] = 0xfd;
        interpret(fragment, values, memory);
        CHECK(values[loaded] == (old & 0xff) && memcmp(memory, expected, sizeof memory) == 0);
    }
    abl_fragment_free(fragment);
}

int main(void) {
    abl_context *context = context_with("x86_64-linux-gnu", "");
    abl_type record = describe(context);
    check_text(context, record);
    check_list(context, record);
    abl_context_free(context);
    puts("ok");
    return 0;
}
