/* A record takes one statement, and a run of calls is checked once. */
#include "check.h"

#include <abilayout_literals.h>

struct node {
    unsigned kind : 4;
    struct node *next;
    char tail;
};

static uint64_t size_of(const abl_context *context, abl_type record) {
    abl_type_info info = ABL_SIZED(abl_type_info);
    OK(abl_type_get_info(context, record, &info, &error));
    return info.size_bytes;
}

static void check_records(void) {
    abl_context *context = context_with(NULL, "");
    abl_type pointer, node, tight, placed, made = 12345;
    int width = 4;
    OK(abl_type_parse(context, "struct node *", &pointer, &error));
    const abl_type declared = type_named(context, "struct node");
    FAILS(abl_record_make(context, ABL_KIND_STRUCT, "node", NULL, ABL_FIELDS(ABL_FIELD("self", declared)), &made, &error),
          ABL_STATUS_INCOMPLETE, "`self`");
    OK(abl_record_make(context, ABL_KIND_STRUCT, "node", NULL,
                       ABL_FIELDS(ABL_BIT_FIELD("kind", ABL_TYPE_UNSIGNED_INT, width++), ABL_FIELD("next", pointer),
                                  ABL_FIELD("tail", ABL_TYPE_CHAR)),
                       &node, &error));
    CHECK(node == declared && width == 5 && size_of(context, node) == sizeof(struct node));
    CHECK(plan_for(context, node, "tail").offset_bytes == offsetof(struct node, tail));
    FAILS(abl_record_make(context, ABL_KIND_STRUCT, "node", NULL, NULL, 0, &made, &error), ABL_STATUS_INVALID,
          "already defined");

    OK(abl_record_make(context, ABL_KIND_STRUCT, NULL, ABL_STRUCT(abl_record_spec, .flags = ABL_RECORD_PACKED),
                       ABL_FIELDS(ABL_FIELD("c", ABL_TYPE_CHAR), ABL_FIELD("d", ABL_TYPE_DOUBLE)), &tight, &error));
    CHECK(size_of(context, tight) == 9);
    OK(abl_record_make_explicit(context, ABL_KIND_STRUCT, "placed", ABL_STRUCT(abl_explicit_record, .size_bytes = 6),
                                ABL_EXPLICIT_FIELDS(ABL_FIELD_AT("level", ABL_TYPE_SHORT, 1, 11)), &placed, &error));
    CHECK(size_of(context, placed) == 6 && plan_for(context, placed, "level").width_bits == 11);

    /* A record that is refused does not stay declared. */
    FAILS(abl_record_make(context, ABL_KIND_UNION, "twice", NULL,
                          ABL_FIELDS(ABL_FIELD("a", ABL_TYPE_INT), ABL_FIELD("a", ABL_TYPE_INT)), &made, &error),
          ABL_STATUS_INVALID, "two fields");
    FAILS(abl_type_find(context, "union twice", &made, &error), ABL_STATUS_NOT_FOUND, "twice");
    CHECK(made == 12345);
    abl_context_free(context);
}

/* It is written as if nothing could fail, with no variable initialised. */
static uint64_t run_of_calls(const char *triple, uint64_t width_bits, const char *path, abl_error **first) {
    abl_context *context;
    abl_llvm_type *body;
    abl_text *name;
    abl_type record;
    abl_access plan = ABL_SIZED(abl_access);
    abl_context_new(triple, NULL, &context, first);
    abl_record_make(context, ABL_KIND_STRUCT, "s", NULL, ABL_FIELDS(ABL_BIT_FIELD("a", ABL_TYPE_INT, width_bits)), &record,
                    first);
    abl_place_find(context, ABL_PLACE(record, path), NULL, &plan, NULL, 0, first);
    abl_llvm_type_new_body(context, record, &body, first);
    const abl_status status = abl_type_get_name(context, record, &name, first);
    CHECK(status == abl_error_get_status(error));
    CHECK_TEXT(abl_text_get_data(name), status ? "" : "struct s");
    abl_text_free(name);
    abl_llvm_type_free(body);
    abl_context_free(context);
    return plan.width_bits;
}

static void check_runs(void) {
    abl_error **first = abl_error_keep_first(&error);
    CHECK(abl_error_keep_first(first) == first && abl_error_keep_first(NULL) == NULL);
    CHECK(run_of_calls("nowhere", 99, "b", first) == 0);
    FAILS(abl_error_get_status(error), ABL_STATUS_NOT_FOUND, "nowhere");
    CHECK(run_of_calls("s390x-linux-gnu", 99, "b", first) == 0);
    FAILS(abl_error_get_status(error), ABL_STATUS_INVALID, "99");
    CHECK(run_of_calls("s390x-linux-gnu", 9, "b", first) == 0);
    FAILS(abl_error_get_status(error), ABL_STATUS_NOT_FOUND, "`b`");
    CHECK(run_of_calls("s390x-linux-gnu", 9, "a", first) == 9 && !error);
}

/* Any other `error` is only ever written, so it may be uninitialised or hold an error that was freed. */
static void check_plain_errors(void) {
    abl_error *plain;
    abl_context *context;
    CHECK(abl_context_new("nowhere", NULL, &context, &plain) == ABL_STATUS_NOT_FOUND);
    abl_error_free(plain);
    CHECK(abl_context_new(NULL, NULL, &context, &plain) == ABL_STATUS_OK);
    abl_context_free(context);
}

int main(void) {
    check_records();
    check_runs();
    check_plain_errors();
    puts("ok");
    return 0;
}
