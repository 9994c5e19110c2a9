/* Reads this program's own debug information, and holds the answers against its own compiler. */
#include "check.h"

typedef struct {
    short low, high;
} range;

struct sensor {
    char tag;
    signed int trim : 5;
    range ranges[3];
    struct later *link;
};

struct later {
    double weight;
    struct sensor inside;
};

/* Two layouts with one name. */
static size_t narrow_twin(void) {
    struct twin { char a; } volatile twin = {0};
    return sizeof twin + (size_t)twin.a;
}

static size_t wide_twin(void) {
    struct twin { long long b; char a; } volatile twin = {0, 0};
    return sizeof twin + (size_t)twin.a;
}

static abl_context *context_for(const abl_debug *debug) {
    abl_context *context;
    SIZED(abl_target_options, options);
    OK(abl_debug_get_target_options(debug, &options, &error));
    OK(abl_context_new(abl_debug_get_triple(debug), &options, &context, &error));
    return context;
}

static uint64_t size_of(const abl_context *context, abl_type record) {
    SIZED(abl_record_info, info);
    OK(abl_record_get_info(context, record, &info, &error));
    return info.size_bytes;
}

static void check_refusals(const char *self) {
    abl_debug *debug = NULL;
    FAILS(abl_debug_new("no such file", NULL, &debug, &error), ABL_STATUS_IO, "no such file");
    FAILS(abl_debug_new(__FILE__, NULL, &debug, &error), ABL_STATUS_UNSUPPORTED, "unsupported format");
    FAILS(abl_debug_new(NULL, NULL, &debug, &error), ABL_STATUS_INVALID, "NULL");
    FAILS(abl_debug_new(self, NULL, NULL, &error), ABL_STATUS_INVALID, "NULL");
    CHECK(debug == NULL);
    CHECK_TEXT(abl_debug_get_triple(NULL), "");
    CHECK(abl_namesakes_get_count(NULL) == 0);
    abl_debug_free(NULL);
    abl_namesakes_free(NULL);
}

static void check_namesakes(const abl_debug *debug, abl_context *context) {
    abl_namesakes *namesakes;
    SIZED(abl_namesake, item);
    abl_type twin;
    uint64_t sizes = 0;
    FAILS(abl_debug_import_type(debug, context, "struct twin", &twin, &error), ABL_STATUS_AMBIGUOUS, "struct twin#2");
    OK(abl_namesakes_new(debug, "struct twin", &namesakes, &error));
    CHECK(abl_namesakes_get_count(namesakes) == 2);
    for (uint32_t index = 0; index < 2; index++) {
        OK(abl_namesakes_get_item(namesakes, index, &item, &error));
        CHECK(strstr(item.file_name, "debug_info.c") && strstr(item.unit_name, "debug_info.c"));
        CHECK(item.line > 0 && item.copy_count == 1);
        OK(abl_debug_import_type(debug, context, item.name, &twin, &error));
        CHECK(size_of(context, twin) == item.size_bytes);
        sizes += item.size_bytes;
    }
    CHECK(sizes == narrow_twin() + wide_twin());
    FAILS(abl_namesakes_get_item(namesakes, 2, &item, &error), ABL_STATUS_OUT_OF_RANGE, "2");
    abl_namesakes_free(namesakes);
}

int main(int count, char **arguments) {
    struct later object = {0.5, {'x', -9, {{1, 2}, {3, 4}, {5, -6}}, NULL}};
    const char *directories[] = {"no such folder"};
    abl_debug_options options = {.struct_size = sizeof options, .directories = directories, .directory_count = 1};
    abl_debug *debug;
    abl_text *triple;
    abl_type sensor, again;
    uint64_t low, high;
    CHECK(count == 1);
    check_refusals(arguments[0]);
    OK(abl_debug_new(arguments[0], &options, &debug, &error));
    OK(abl_debug_read_triple(arguments[0], &triple, &error));
    CHECK_TEXT(abl_text_get_data(triple), abl_debug_get_triple(debug));
    abl_text_free(triple);

    abl_context *context = context_for(debug), *all = context_for(debug), *foreign;
    OK(abl_debug_import_type(debug, context, "struct sensor", &sensor, &error));
    OK(abl_debug_import_type(debug, context, "sensor", &again, &error));
    CHECK(again == sensor);
    FAILS(abl_debug_import_type(debug, context, "struct sensr", &again, &error), ABL_STATUS_NOT_FOUND, "`sensor`?");
    OK(abl_context_new("wasm32-unknown-unknown", NULL, &foreign, &error));
    FAILS(abl_debug_import_type(debug, foreign, "sensor", &again, &error), ABL_STATUS_INVALID, "not for wasm32");
    check_namesakes(debug, context);
    OK(abl_debug_import_records(debug, all, &error));

    /* The contexts keep nothing of the handle. */
    abl_debug_free(debug);
    CHECK(size_of(context, sensor) == sizeof(struct sensor));
    CHECK(size_of(all, type_named(all, "struct later")) == sizeof(struct later));
    abl_access trim = plan_for(context, sensor, "trim");
    abl_access last = plan_for(all, type_named(all, "struct later"), "inside.ranges[2].high");
    OK(abl_access_read_integer(&trim, &object.inside, sizeof object.inside, &low, &high, &error));
    CHECK((int64_t)low == -9);
    OK(abl_access_read_integer(&last, &object, sizeof object, &low, &high, &error));
    CHECK((int64_t)low == -6);
    abl_context_free(context);
    abl_context_free(all);
    abl_context_free(foreign);
    puts("ok");
    return 0;
}
