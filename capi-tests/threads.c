/* Many threads read one context that nothing has read yet. Each must see what one thread sees in a context of its own. */
#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include <pthread.h>

enum { THREADS = 8, RECORDS = 12 };

/* Not `OK`, whose `error` is one variable for all threads. */
#define MUST(call) CHECK((call) == ABL_STATUS_OK)

typedef struct {
    pthread_t thread;
    const abl_context *context;
    const abl_debug *debug;
    int first;
    char *answers[RECORDS];
} reader;

struct shared_with_threads {
    char tag;
    long value;
};

static pthread_barrier_t start;

static void take(FILE *answer, abl_text *text) {
    fputs(abl_text_get_data(text), answer);
    abl_text_free(text);
}

static void look_up(FILE *answer, const abl_context *context, abl_type record) {
    SIZED(abl_record_info, info);
    SIZED(abl_cover_item, item);
    abl_place misspelt = {.struct_size = sizeof misspelt, .root_type = record, .path = "bitz"};
    abl_cover *cover;
    abl_error *refusal;
    MUST(abl_record_get_info(context, record, &info, NULL));
    MUST(abl_cover_new(context, record, 0, 8 * info.size_bytes, &cover, NULL));
    for (uint32_t index = 0; index < abl_cover_get_count(cover); index++) {
        MUST(abl_cover_get_item(cover, index, &item, NULL, NULL));
        fprintf(answer, "%s %d\n", item.path, (int)item.offset_bits);
    }
    abl_cover_free(cover);
    CHECK(abl_place_find(context, &misspelt, NULL, NULL, NULL, 0, &refusal) == ABL_STATUS_NOT_FOUND);
    fputs(abl_error_get_message(refusal), answer);
    abl_error_free(refusal);
}

static void plan_calls(FILE *answer, const abl_context *context, abl_type record, const char *name) {
    SIZED(abl_function_info, function);
    abl_call_plan *plan;
    abl_text *text;
    MUST(abl_function_find(context, name, &function, NULL));
    MUST(abl_call_plan_new(context, function.function_type, &record, 1, &plan, NULL));
    MUST(abl_call_plan_get_declaration(plan, name, &text, NULL));
    take(answer, text);
    abl_call_plan_free(plan);
    MUST(abl_context_write_glue(context, &name, 1, ABL_GLUE_CALL | ABL_GLUE_ENTRY, &text, NULL));
    take(answer, text);
}

static void emit(FILE *answer, const abl_context *context, abl_type record) {
    abl_place place = {.struct_size = sizeof place, .root_type = record, .path = "bits"};
    SIZED(abl_address, address);
    abl_fragment *fragment;
    abl_operand loaded;
    abl_text *text;
    MUST(abl_fragment_new(NULL, &fragment, NULL));
    MUST(abl_fragment_add_input(fragment, "%list", &address.pointer, NULL));
    MUST(abl_emit_va_arg(context, fragment, record, ABL_CONVENTION_C, &address, &address, NULL));
    MUST(abl_emit_load(context, fragment, &place, &address, NULL, 0, &loaded, NULL));
    MUST(abl_fragment_write(fragment, ABL_SECTION_BODY, &text, NULL));
    take(answer, text);
    abl_fragment_free(fragment);
    MUST(abl_context_write_accessors(context, &record, 1, &text, NULL));
    take(answer, text);
    MUST(abl_context_write_json_of(context, &record, 1, NULL, 0, &text, NULL));
    take(answer, text);
}

static void import(const abl_debug *debug) {
    struct shared_with_threads volatile own = {0, 0};
    SIZED(abl_record_info, info);
    abl_context *context;
    abl_type record;
    MUST(abl_context_new(abl_debug_get_triple(debug), NULL, &context, NULL));
    MUST(abl_debug_import_type(debug, context, "struct shared_with_threads", &record, NULL));
    MUST(abl_record_get_info(context, record, &info, NULL));
    CHECK(info.size_bytes == sizeof own);
    abl_context_free(context);
}

static void read_all(reader *self) {
    for (int step = 0; step < RECORDS; step++) {
        int number = (self->first + step) % RECORDS;
        size_t length;
        FILE *answer = open_memstream(&self->answers[number], &length);
        abl_type record;
        char name[16];
        snprintf(name, sizeof name, "f%d", number);
        MUST(abl_context_get_record(self->context, (uint32_t)number, &record, NULL));
        plan_calls(answer, self->context, record, name);
        look_up(answer, self->context, record);
        emit(answer, self->context, record);
        fclose(answer);
    }
}

static void *race(void *self) {
    pthread_barrier_wait(&start);
    read_all(self);
    import(((reader *)self)->debug);
    return NULL;
}

static abl_context *fresh_context(const char *triple) {
    static const char *const scalars[] = {"char", "float", "double", "void *"};
    abl_context *context = context_with(triple, "");
    for (int n = 0; n < RECORDS; n++) {
        char source[200], inner[32] = "";
        if (n % 3 > 0) {
            snprintf(inner, sizeof inner, "struct s%d inner;", n - 1);
        }
        snprintf(source, sizeof source, "struct s%d { %s %s a; int bits : %d; }; struct s%d f%d(struct s%d, ...);", n,
                 inner, scalars[n % 4], n + 1, n, n, n);
        OK(abl_context_parse_c(context, source, strlen(source), "test.h", &error));
    }
    return context;
}

static void check_target(const char *triple, const char *program) {
    abl_context *shared = fresh_context(triple), *own = fresh_context(triple);
    reader readers[THREADS], alone = {.context = own};
    abl_debug *debug;
    OK(abl_debug_new(program, NULL, &debug, &error));
    for (int n = 0; n < THREADS; n++) {
        readers[n] = (reader){.context = shared, .debug = debug, .first = n / 2 * 5};
        CHECK(pthread_create(&readers[n].thread, NULL, race, &readers[n]) == 0);
    }
    for (int n = 0; n < THREADS; n++) {
        CHECK(pthread_join(readers[n].thread, NULL) == 0);
    }
    read_all(&alone);
    for (int number = 0; number < RECORDS; number++) {
        for (int n = 0; n < THREADS; n++) {
            CHECK_TEXT(readers[n].answers[number], alone.answers[number]);
            free(readers[n].answers[number]);
        }
        free(alone.answers[number]);
    }
    abl_debug_free(debug);
    abl_context_free(shared);
    abl_context_free(own);
}

int main(int count, char **arguments) {
    CHECK(count == 1 && pthread_barrier_init(&start, NULL, THREADS) == 0);
    check_target("x86_64-linux-gnu", arguments[0]);
    check_target("aarch64-linux-gnu", arguments[0]);
    check_target("riscv64-linux-gnu", arguments[0]);
    pthread_barrier_destroy(&start);
    puts("ok");
    return 0;
}
