/* What the test programs share. Each prints "ok" if all its checks hold. */
#ifndef CHECK_H
#define CHECK_H

#include <abilayout.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

/* Declares a zeroed struct with its size set. */
#define SIZED(type, name) type name = {.struct_size = sizeof(type)}

#define CHECK(condition) check(!!(condition), #condition, __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) check(strcmp((actual), (expected)) == 0, (actual), __FILE__, __LINE__)

/* The call must pass &error. */
#define OK(call) expect((call), ABL_STATUS_OK, "", __FILE__, __LINE__)
#define FAILS(call, status, words) expect((call), (status), (words), __FILE__, __LINE__)

static abl_error *error;

static inline void check(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n", file, line, what);
        exit(1);
    }
}

static inline void expect(abl_status actual, abl_status status, const char *words, const char *file, int line) {
    const char *message = abl_error_get_message(error);
    check(actual == status && abl_error_get_status(error) == status, *message ? message : "no error", file, line);
    check(strstr(message, words) != NULL, message, file, line);
    abl_error_free(error);
    error = NULL;
}

static inline abl_context *context_with(const char *triple, const char *source) {
    abl_context *context;
    OK(abl_context_new(triple, NULL, &context, &error));
    OK(abl_context_parse_c(context, source, strlen(source), "test.h", &error));
    return context;
}

static inline abl_type type_named(const abl_context *context, const char *name) {
    abl_type found;
    OK(abl_type_find(context, name, &found, &error));
    return found;
}

static inline abl_access plan_for(const abl_context *context, abl_type root, const char *path) {
    abl_place place = {.struct_size = sizeof place, .root_type = root, .path = path};
    SIZED(abl_access, plan);
    OK(abl_place_find(context, &place, NULL, &plan, NULL, 0, &error));
    return plan;
}

#endif
