/* With 1 GiB of address space, the builders answer or refuse the largest types, and so does every query on them. */
#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include <sys/resource.h>

static abl_context *context;

/* Defines a record with `count` fields of one type, or gives the status. */
static abl_status define(uint32_t kind, abl_type field_type, size_t count, abl_type *record) {
    abl_field_spec *fields = calloc(count + 1, sizeof *fields);
    char(*names)[12] = calloc(count + 1, sizeof *names);
    CHECK(fields && names);
    for (size_t n = 0; n < count; n++) {
        snprintf(names[n], sizeof names[n], "f%u", (unsigned)n);
        fields[n] = (abl_field_spec){.struct_size = sizeof *fields, .field_type = field_type, .name = names[n]};
    }
    OK(abl_record_declare(context, kind, NULL, record, &error));
    abl_status status = abl_record_define(context, *record, NULL, fields, count, &error);
    free(fields);
    free(names);
    return status;
}

static abl_type nest(uint32_t kind, abl_type inner, size_t count, int levels) {
    for (int level = 0; level < levels; level++) {
        OK(define(kind, inner, count, &inner));
    }
    return inner;
}

/* The status of a look-up of all that covers the first byte is `covered`. The other queries must succeed. */
static void question(abl_type record, uint64_t size_bytes, abl_status covered) {
    SIZED(abl_record_info, info);
    abl_place place = {.struct_size = sizeof place, .root_type = record, .path = "f0"};
    abl_call_plan *plan;
    abl_cover *cover = NULL;
    abl_type function;
    OK(abl_record_get_info(context, record, &info, &error));
    CHECK(info.size_bytes == size_bytes);
    OK(abl_place_find(context, &place, NULL, NULL, NULL, 0, &error));
    FAILS(abl_cover_new(context, record, 0, 8, &cover, &error), covered, "");
    abl_cover_free(cover);
    OK(abl_type_make_function(context, record, NULL, 0, 0, ABL_CONVENTION_C, &function, &error));
    OK(abl_call_plan_new(context, function, NULL, 0, &plan, &error));
    abl_call_plan_free(plan);
}

static abl_status find_one_bit(abl_type record) {
    abl_place place = {.struct_size = sizeof place, .root_type = record, .size_bits = 1};
    return abl_place_find(context, &place, NULL, NULL, NULL, 0, &error);
}

static void check_depth(void) {
    abl_type deep = nest(ABL_KIND_STRUCT, ABL_TYPE_INT, 1, 10000), made = ABL_TYPE_INT;
    abl_status status = ABL_STATUS_OK;
    question(deep, 4, ABL_STATUS_OK);
    FAILS(define(ABL_KIND_STRUCT, deep, 1, &deep), ABL_STATUS_LIMIT, "deeper than the limit");
    for (int level = 0; level < 100000 && status == ABL_STATUS_OK; level++) {
        status = abl_type_make_pointer(context, made, &made, &error);
    }
    FAILS(status, ABL_STATUS_LIMIT, "limit");
}

static void check_doubling(void) {
    const uint64_t huge = (uint64_t)1 << 60;
    abl_type made, parameters[2] = {ABL_TYPE_INT, ABL_TYPE_INT};
    abl_status status = ABL_STATUS_OK;
    question(nest(ABL_KIND_STRUCT, ABL_TYPE_CHAR, 2, 60), huge, ABL_STATUS_OK);
    question(nest(ABL_KIND_UNION, ABL_TYPE_FLOAT, 2, 60), 4, ABL_STATUS_LIMIT);
    question(nest(ABL_KIND_STRUCT, nest(ABL_KIND_STRUCT, ABL_TYPE_INT, 0, 1), 2, 60), 0, ABL_STATUS_OUT_OF_RANGE);
    FAILS(abl_type_make_array(context, ABL_TYPE_INT, huge, &made, &error), ABL_STATUS_LIMIT, "too large");
    OK(abl_type_make_array(context, ABL_TYPE_CHAR, huge, &made, &error));
    question(nest(ABL_KIND_STRUCT, made, 1, 1), huge, ABL_STATUS_OK);
    for (int level = 0; level < 60 && status == ABL_STATUS_OK; level++) {
        status = abl_type_make_function(context, ABL_TYPE_VOID, parameters, 2, 0, ABL_CONVENTION_C, &made, &error);
        parameters[0] = parameters[1] = made;
    }
    FAILS(status, ABL_STATUS_LIMIT, "limit");
}

static void check_width(void) {
    abl_type wide = nest(ABL_KIND_STRUCT, ABL_TYPE_INT, 1000000, 1);
    abl_type deep_union = nest(ABL_KIND_STRUCT, nest(ABL_KIND_UNION, ABL_TYPE_INT, 55000, 1), 1, 9000);
    abl_type union_of_wide = nest(ABL_KIND_UNION, wide, 30000, 1);
    question(wide, 4000000, ABL_STATUS_OK);
    question(deep_union, 4, ABL_STATUS_LIMIT);
    OK(find_one_bit(deep_union));
    question(union_of_wide, 4000000, ABL_STATUS_LIMIT);
    FAILS(find_one_bit(union_of_wide), ABL_STATUS_LIMIT, "members");
}

int main(void) {
    const struct rlimit cap = {1 << 30, 1 << 30};
    CHECK(setrlimit(RLIMIT_AS, &cap) == 0);
    context = context_with("x86_64-linux-gnu", "");
    check_depth();
    check_doubling();
    check_width();
    abl_context_free(context);
    puts("ok");
    return 0;
}
