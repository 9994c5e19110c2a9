/* Prints the nanoseconds that one piece of work takes, through the shared library or through libffi. */
#include <abilayout.h>
#include <ffi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BATCH = 1000, BATCHES = 100 };

#define SURE(condition) ((condition) ? (void)0 : abort())
#define FIELD(text, type) .struct_size = sizeof(abl_field_spec), .name = text, .field_type = ABL_TYPE_##type

/* Each batch has a context of its own, as each file of a compiler would. */
static void records(void) {
    abl_context *context;
    SURE(!abl_context_new("x86_64-linux-gnu", NULL, &context, NULL));
    for (int round = 0; round < BATCH; round++) {
        const abl_field_spec fields[] = {
            {FIELD("tag", CHAR)},
            {FIELD("count", INT)},
            {FIELD("mode", UNSIGNED_INT), .flags = ABL_FIELD_BIT_FIELD, .width_bits = 3},
            {FIELD("level", UNSIGNED_INT), .flags = ABL_FIELD_BIT_FIELD, .width_bits = 11},
            {FIELD("weight", DOUBLE)},
            {FIELD("port", SHORT)},
            {FIELD("total", LONG_LONG)},
            {FIELD("ratio", FLOAT)},
        };
        abl_type_info info = {.struct_size = sizeof info};
        abl_type record;
        SURE(!abl_record_declare(context, ABL_KIND_STRUCT, NULL, &record, NULL));
        SURE(!abl_record_define(context, record, NULL, fields, 8, NULL));
        SURE(!abl_type_get_info(context, record, &info, NULL) && info.size_bytes == 48);
    }
    abl_context_free(context);
}

static void ffi_records(void) {
    for (int round = 0; round < BATCH; round++) {
        ffi_type *fields[] = {&ffi_type_schar,  &ffi_type_sint,   &ffi_type_uint,   &ffi_type_uint, &ffi_type_double,
                              &ffi_type_sshort, &ffi_type_sint64, &ffi_type_float, NULL};
        ffi_type record = {0, 0, FFI_TYPE_STRUCT, fields};
        size_t offsets[8];
        SURE(ffi_get_struct_offsets(FFI_DEFAULT_ABI, &record, offsets) == FFI_OK && record.size == 48);
    }
}

/* Both sides keep their types between calls, and neither keeps a plan. */
static void plans(void) {
    static const char source[] = "struct a { int x, y; }; struct b { float x, y, z; }; struct c { double d; char c; };"
                                 "int f(struct a, struct b, struct c, long);";
    static abl_context *context;
    static abl_function_info function = {.struct_size = sizeof function};
    if (!context) {
        SURE(!abl_context_new("x86_64-linux-gnu", NULL, &context, NULL));
        SURE(!abl_context_parse_c(context, source, strlen(source), NULL, NULL));
        SURE(!abl_function_find(context, "f", &function, NULL));
    }
    for (int round = 0; round < BATCH; round++) {
        abl_call_plan *plan;
        SURE(!abl_call_plan_new(context, function.function_type, NULL, 0, &plan, NULL));
        abl_call_plan_free(plan);
    }
}

static void ffi_plans(void) {
    static ffi_type *in_a[] = {&ffi_type_sint, &ffi_type_sint, NULL}, *in_c[] = {&ffi_type_double, &ffi_type_schar, NULL};
    static ffi_type *in_b[] = {&ffi_type_float, &ffi_type_float, &ffi_type_float, NULL};
    static ffi_type a = {0, 0, FFI_TYPE_STRUCT, in_a}, b = {0, 0, FFI_TYPE_STRUCT, in_b}, c = {0, 0, FFI_TYPE_STRUCT, in_c};
    for (int round = 0; round < BATCH; round++) {
        ffi_type *arguments[] = {&a, &b, &c, &ffi_type_slong};
        ffi_cif cif;
        SURE(ffi_prep_cif(&cif, FFI_DEFAULT_ABI, 4, &ffi_type_sint, arguments) == FFI_OK);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

int main(int count, char **words) {
    SURE(count == 2);
    const int is_ffi = strstr(words[1], "ffi") != NULL;
    void (*work)(void) = strstr(words[1], "plan") ? (is_ffi ? ffi_plans : plans) : (is_ffi ? ffi_records : records);
    work();
    const double start = now();
    for (int batch = 0; batch < BATCHES; batch++) work();
    printf("%f", (now() - start) / (BATCH * BATCHES));
    return 0;
}
