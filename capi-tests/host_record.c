/* Describes a record with the builders, and holds the answers against this program's own compiler. */
#include "check.h"

struct inner {
    short lane[3];
    double weight;
};

struct outer {
    char tag;
    unsigned mode : 3;
    signed int step : 9;
    struct inner parts[2];
    void *link;
};

static abl_type describe(abl_context *context) {
    abl_type inner, outer, lanes, parts, link;
    OK(abl_record_declare(context, ABL_KIND_STRUCT, "inner", &inner, &error));
    OK(abl_record_declare(context, ABL_KIND_STRUCT, "outer", &outer, &error));
    OK(abl_type_make_array(context, ABL_TYPE_SHORT, 3, &lanes, &error));
    OK(abl_type_make_pointer(context, outer, &link, &error));
    abl_field_spec inner_fields[] = {
        {.struct_size = sizeof(abl_field_spec), .name = "lane", .field_type = lanes},
        {.name = "weightless", .name_length_bytes = 6, .field_type = ABL_TYPE_DOUBLE},
    };
    OK(abl_record_define(context, inner, NULL, inner_fields, COUNT(inner_fields), &error));
    OK(abl_type_make_array(context, inner, 2, &parts, &error));
    abl_field_spec fields[] = {
        {.struct_size = sizeof(abl_field_spec), .name = "tag", .field_type = ABL_TYPE_CHAR},
        {.name = "mode", .field_type = ABL_TYPE_UNSIGNED_INT, .flags = ABL_FIELD_BIT_FIELD, .width_bits = 3},
        {.name = "step", .field_type = ABL_TYPE_INT, .flags = ABL_FIELD_BIT_FIELD, .width_bits = 9},
        {.name = "parts", .field_type = parts},
        {.name = "link", .field_type = link},
    };
    OK(abl_record_define(context, outer, NULL, fields, COUNT(fields), &error));
    return outer;
}

static void check_layout(const abl_context *context, abl_type outer) {
    SIZED(abl_record_info, record);
    SIZED(abl_field_info, field);
    SIZED(abl_element_info, element);
    uint32_t index;
    OK(abl_record_get_info(context, outer, &record, &error));
    CHECK(record.size_bytes == sizeof(struct outer) && record.align_bytes == __alignof__(struct outer));
    CHECK(record.field_count == 5);
    OK(abl_record_get_field(context, outer, 4, &field, NULL, &error));
    CHECK_TEXT(field.name, "link");
    CHECK(field.offset_bits == 8 * offsetof(struct outer, link));
    OK(abl_record_get_element(context, outer, field.llvm_index, &element, &error));
    CHECK(element.kind == ABL_ELEMENT_VALUE && element.offset_bytes == offsetof(struct outer, link));
    OK(abl_record_get_element_field(context, outer, field.llvm_index, 0, &index, &error));
    CHECK(index == 4);
}

static void check_values(const abl_context *context, abl_type outer) {
    struct outer object = {'x', 5, -200, {{{1, 2, 3}, 0.5}, {{4, -5, 6}, 2.25}}, NULL};
    abl_access step = plan_for(context, outer, "step"), mode = plan_for(context, outer, "mode");
    abl_access weight = plan_for(context, outer, "parts[1].weight"), first = plan_for(context, outer, "parts[0]");
    struct inner copy;
    uint64_t low, high;
    double real;
    OK(abl_access_read_integer(&step, &object, sizeof object, &low, &high, &error));
    CHECK((int64_t)low == -200 && high == UINT64_MAX && step.is_signed && step.mask_low == 0x1ff);
    OK(abl_access_write_integer(&mode, &object, sizeof object, 2, 0, &error));
    FAILS(abl_access_write_integer(&mode, &object, sizeof object, 8, 0, &error), ABL_STATUS_OUT_OF_RANGE, "3 unsigned bits");
    CHECK(object.tag == 'x' && object.mode == 2 && object.step == -200);
    OK(abl_access_read_float(&weight, &object, sizeof object, &low, &error));
    memcpy(&real, &low, sizeof real);
    CHECK(real == 2.25);
    FAILS(abl_access_read_float(&weight, &object, 8, &low, &error), ABL_STATUS_OUT_OF_RANGE, "the buffer has 8 bytes");
    OK(abl_access_read_bytes(&first, &object, sizeof object, &copy, sizeof copy, &error));
    CHECK(copy.lane[2] == 3 && copy.weight == 0.5);
    copy.lane[0] = 9;
    OK(abl_access_write_bytes(&first, &object, sizeof object, &copy, sizeof copy, &error));
    CHECK(object.parts[0].lane[0] == 9);
}

static void check_lookups(const abl_context *context, abl_type outer) {
    uint64_t offset = offsetof(struct outer, parts[1].lane[2]), gep[8];
    abl_place place = {.struct_size = sizeof place, .root_type = outer, .offset_bits = 8 * offset, .size_bits = 16};
    SIZED(abl_place_info, info);
    SIZED(abl_cover_item, item);
    abl_cover *cover;
    OK(abl_place_find(context, &place, &info, NULL, gep, COUNT(gep), &error));
    CHECK(info.member_type == ABL_TYPE_SHORT && info.gep_index_count == 5);
    CHECK(gep[0] == 0 && gep[2] == 1 && gep[3] == 0 && gep[4] == 2);
    FAILS(abl_place_find(context, &place, &info, NULL, gep, 2, &error), ABL_STATUS_OUT_OF_RANGE, "room for 2");

    OK(abl_cover_new(context, outer, 8 * offset, 24, &cover, &error));
    CHECK(abl_cover_get_count(cover) == 2);
    OK(abl_cover_get_item(cover, 0, &item, NULL, &error));
    CHECK_TEXT(item.path, "parts[1].lane[2]");
    OK(abl_cover_get_item(cover, 1, &item, NULL, &error));
    CHECK(item.kind == ABL_COVER_HOLE && item.offset_bits == 8 * (offset + 2));
    abl_cover_free(cover);
}

int main(void) {
    abl_context *context;
    OK(abl_context_new(NULL, NULL, &context, &error));
    abl_type outer = describe(context);
    check_layout(context, outer);
    check_values(context, outer);
    check_lookups(context, outer);
    abl_context_free(context);
    puts("ok");
    return 0;
}
