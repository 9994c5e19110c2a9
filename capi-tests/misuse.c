/* Bad arguments give a status, change nothing and write no output. */
#include "check.h"

static void check_arguments(abl_context *context) {
    abl_type made = 12345;
    abl_context *other = NULL;
    abl_target_options options = {.struct_size = sizeof options, .compiler = 9};
    FAILS(abl_context_new("x86_64-linux-gnu", &options, &other, &error), ABL_STATUS_INVALID, "9 is not a known compiler");
    FAILS(abl_context_new("hppa-linux-gnu", NULL, &other, &error), ABL_STATUS_NOT_FOUND, "`hppa`");
    FAILS(abl_type_make_pointer(NULL, ABL_TYPE_INT, &made, &error), ABL_STATUS_INVALID, "NULL");
    FAILS(abl_type_make_pointer(context, ABL_TYPE_INT, NULL, &error), ABL_STATUS_INVALID, "NULL");
    FAILS(abl_type_make_pointer(context, 99999, &made, &error), ABL_STATUS_INVALID, "no type with the id 99999");
    FAILS(abl_type_make_array(context, ABL_TYPE_INT128, 1, &made, &error), ABL_STATUS_UNSUPPORTED, "`__int128`");
    FAILS(abl_type_make_array(context, ABL_TYPE_VOID, 1, &made, &error), ABL_STATUS_INCOMPLETE, "`void`");
    FAILS(abl_type_make_array(context, ABL_TYPE_INT, 1u << 30, &made, &error), ABL_STATUS_LIMIT, "too large");
    FAILS(abl_type_make_typedef(context, "t", ABL_TYPE_INT, 3, &made, &error), ABL_STATUS_INVALID, "power of two");
    FAILS(abl_type_make_typedef(context, "\xff", ABL_TYPE_INT, 0, &made, &error), ABL_STATUS_INVALID, "UTF-8");
    FAILS(abl_type_make_qualified(context, ABL_TYPE_INT, 64, &made, &error), ABL_STATUS_INVALID, "0x40");
    FAILS(abl_record_declare(context, ABL_KIND_ENUM, "e", &made, &error), ABL_STATUS_INVALID, "kind of record");
    CHECK(abl_type_find(context, NULL, &made, NULL) == ABL_STATUS_INVALID);
    CHECK(made == 12345 && other == NULL);
    abl_context_free(NULL);
    abl_error_free(NULL);
    abl_text_free(NULL);
}

static void check_order(abl_context *context) {
    abl_type record;
    SIZED(abl_record_info, info);
    OK(abl_record_declare(context, ABL_KIND_STRUCT, "node", &record, &error));
    abl_field_spec field = {.struct_size = sizeof field, .name = "self", .field_type = record};
    FAILS(abl_record_get_info(context, record, &info, &error), ABL_STATUS_INCOMPLETE, "`struct node`");
    FAILS(abl_record_define(context, record, NULL, &field, 1, &error), ABL_STATUS_INCOMPLETE, "field `self`");
    FAILS(abl_record_define(context, record, NULL, NULL, 1, &error), ABL_STATUS_INVALID, "NULL");
    field.field_type = ABL_TYPE_INT;
    OK(abl_record_define(context, record, NULL, &field, 1, &error));
    FAILS(abl_record_define(context, record, NULL, &field, 1, &error), ABL_STATUS_INVALID, "already defined");
    FAILS(abl_record_get_field(context, record, 1, NULL, NULL, &error), ABL_STATUS_OUT_OF_RANGE, "index 1");
}

/* Arguments that contradict each other, or that ask for nothing. */
static void check_contradictions(abl_context *context) {
    abl_type made, parameter = ABL_TYPE_INT;
    abl_place place = {.struct_size = sizeof place, .root_type = ABL_TYPE_INT, .path = "", .size_bits = 8};
    abl_initializer value = {.struct_size = sizeof value, .path = "", .offset_bits = 8};
    abl_fragment *fragment;
    abl_operand operand;
    abl_cover *cover;
    abl_text *ir;
    FAILS(abl_place_find(context, &place, NULL, NULL, NULL, 0, &error), ABL_STATUS_INVALID, "both a path and");
    place.size_bits = 0;
    FAILS(abl_place_find(context, &place, NULL, NULL, NULL, 4, &error), ABL_STATUS_INVALID, "NULL");
    FAILS(abl_cover_new(context, ABL_TYPE_INT, 0, 0, &cover, &error), ABL_STATUS_INVALID, "empty");
    FAILS(abl_context_write_glue(context, NULL, 0, 0, &ir, &error), ABL_STATUS_INVALID, "no definition");
    FAILS(abl_type_make_function(context, parameter, &parameter, 1, ABL_TRAIT_UNPROTOTYPED, 0, &made, &error),
          ABL_STATUS_INVALID, "prototype");
    FAILS(abl_type_make_function(context, parameter, NULL, 0, ABL_TRAIT_UNPROTOTYPED | ABL_TRAIT_VARIADIC, 0, &made, &error),
          ABL_STATUS_INVALID, "prototype");
    OK(abl_fragment_new(NULL, &fragment, &error));
    FAILS(abl_fragment_add_input(fragment, "", &operand, &error), ABL_STATUS_INVALID, "empty");
    FAILS(abl_fragment_add_input(fragment, "%", &operand, &error), ABL_STATUS_INVALID, "empty");
    FAILS(abl_emit_constant(context, fragment, ABL_TYPE_INT, &value, 1, &operand, &error), ABL_STATUS_INVALID, "both a");
    abl_fragment_free(fragment);
}

static void check_wide_values(void) {
    abl_context *context = context_with("x86_64-linux-gnu", "");
    const abl_access with_sign = plan_for(context, ABL_TYPE_INT128, "");
    const abl_access without = plan_for(context, ABL_TYPE_UNSIGNED_INT128, "");
    unsigned char bytes[16];
    uint64_t low = 0;
    memset(bytes, 0xff, 16);
    OK(abl_access_read_integer(&with_sign, bytes, 16, &low, NULL, &error));
    FAILS(abl_access_read_integer(&without, bytes, 16, &low, NULL, &error), ABL_STATUS_OUT_OF_RANGE, "`high`");
    memset(bytes + 8, 0, 8);
    FAILS(abl_access_read_integer(&with_sign, bytes, 16, &low, NULL, &error), ABL_STATUS_OUT_OF_RANGE, "`high`");
    OK(abl_access_read_integer(&without, bytes, 16, &low, NULL, &error));
    CHECK(low == UINT64_MAX);
    abl_context_free(context);
}

/* A program built against a later header passes longer structs. */
static void check_struct_sizes(abl_context *context) {
    struct {
        abl_type_info known;
        uint64_t later;
    } info = {.known.struct_size = sizeof info, .later = 7};
    struct {
        abl_record_spec known;
        uint64_t later;
    } spec = {.known.struct_size = sizeof spec, .later = 7};
    abl_type record;
    OK(abl_type_get_info(context, ABL_TYPE_LONG, &info.known, &error));
    CHECK(info.known.size_bytes == 4 && info.known.struct_size == sizeof info && info.later == 7);
    info.known.struct_size = 0;
    FAILS(abl_type_get_info(context, ABL_TYPE_LONG, &info.known, &error), ABL_STATUS_INVALID, "`struct_size` is 0");
    OK(abl_record_declare(context, ABL_KIND_UNION, NULL, &record, &error));
    FAILS(abl_record_define(context, record, &spec.known, NULL, 0, &error), ABL_STATUS_UNSUPPORTED, "this release");
    spec.later = 0;
    OK(abl_record_define(context, record, &spec.known, NULL, 0, &error));
}

int main(void) {
    abl_context *context = context_with("i686-linux-gnu", "");
    check_arguments(context);
    check_order(context);
    check_contradictions(context);
    check_wide_values();
    check_struct_sizes(context);
    abl_context_free(context);
    puts("ok");
    return 0;
}
