/* Bad arguments give a status, change nothing and write no output. */
#include "check.h"

static void check_arguments(abl_context *context) {
    abl_type made = 12345;
    abl_context *other = NULL;
    abl_target_options options = {.struct_size = sizeof options, .compiler = 9};
    FAILS(abl_context_new("x86_64-linux-gnu", &options, &other, &error), ABL_STATUS_INVALID, "9 is not a known compiler");
    FAILS(abl_context_new("mips-linux-gnu", NULL, &other, &error), ABL_STATUS_NOT_FOUND, "`mips`");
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
    check_struct_sizes(context);
    abl_context_free(context);
    puts("ok");
    return 0;
}
