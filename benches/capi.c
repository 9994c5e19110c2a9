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

static const char structs[] = "struct a { int x, y; }; struct b { float x, y, z; }; struct c { double d; char c; };";
static ffi_type *in_a[] = {&ffi_type_sint, &ffi_type_sint, NULL}, *in_c[] = {&ffi_type_double, &ffi_type_schar, NULL};
static ffi_type *in_b[] = {&ffi_type_float, &ffi_type_float, &ffi_type_float, NULL};
static abl_context *planned;
static abl_type signatures[BATCH];

/* Signatures that no plan has been made for. They differ in what their last parameter points to. */
static void declare_signatures(void) {
    abl_context_free(planned);
    SURE(!abl_context_new("x86_64-linux-gnu", NULL, &planned, NULL));
    SURE(!abl_context_parse_c(planned, structs, strlen(structs), NULL, NULL));
    for (int round = 0; round < BATCH; round++) {
        char name[80];
        snprintf(name, sizeof name, "int (struct a, struct b, struct c, char (*)[%d])", round + 1);
        SURE(!abl_type_parse(planned, name, &signatures[round], NULL));
    }
}

static void plan(abl_type signature) {
    abl_call_plan *plan;
    SURE(!abl_call_plan_new(planned, signature, NULL, 0, &plan, NULL));
    abl_call_plan_free(plan);
}

static void first_plans(void) {
    for (int round = 0; round < BATCH; round++) plan(signatures[round]);
}

static void repeated_plans(void) {
    for (int round = 0; round < BATCH; round++) plan(signatures[0]);
}

/* libffi keeps its types between calls, and never a plan. */
static void ffi_plans(void) {
    static ffi_type a = {0, 0, FFI_TYPE_STRUCT, in_a}, b = {0, 0, FFI_TYPE_STRUCT, in_b}, c = {0, 0, FFI_TYPE_STRUCT, in_c};
    for (int round = 0; round < BATCH; round++) {
        ffi_type *arguments[] = {&a, &b, &c, &ffi_type_pointer};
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
    static const struct { const char *name; void (*prepare)(void), (*work)(void); } jobs[] = {
        {"record", NULL, records},
        {"ffi-record", NULL, ffi_records},
        {"first-plan", declare_signatures, first_plans},
        {"repeated-plan", declare_signatures, repeated_plans},
        {"ffi-plan", NULL, ffi_plans},
    };
    size_t job = 0;
    SURE(count == 2);
    while (strcmp(jobs[job].name, words[1]) != 0) SURE(++job < sizeof jobs / sizeof *jobs);
    double total = 0;
    /* Batch 0 only warms the heap. */
    for (int batch = 0; batch <= BATCHES; batch++) {
        if (jobs[job].prepare) jobs[job].prepare();
        const double start = now();
        jobs[job].work();
        total += batch > 0 ? now() - start : 0;
    }
    printf("%f", total / (BATCH * BATCHES));
    return 0;
}
