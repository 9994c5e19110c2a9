/*
 * abilayout.h, with macros that write its structs and arrays in place, so that a call is one statement of C99.
 *
 * Each is a compound literal, which lives until the end of the enclosing block. No argument is evaluated twice.
 */

#ifndef ABILAYOUT_LITERALS_H
#define ABILAYOUT_LITERALS_H

#include <abilayout.h>
#include <string.h>

/* Initialises a struct for an output:  abl_type_info info = ABL_SIZED(abl_type_info); */
#define ABL_SIZED(T) {.struct_size = sizeof(T)}

/* A pointer to a struct with these fields, and defaults for the rest:  ABL_STRUCT(abl_record_spec, .pack_bytes = 2) */
#define ABL_STRUCT(T, ...) (&(T){.struct_size = sizeof(T), __VA_ARGS__})

/* Two arguments, an array of one or more items and its length:  ABL_ARRAY(abl_type, ABL_TYPE_INT, ABL_TYPE_FLOAT) */
#define ABL_ARRAY(T, ...) (T const[]){__VA_ARGS__}, sizeof((T const[]){__VA_ARGS__}) / sizeof(T)

/* An item of an array of structs:  ABL_ITEM(abl_enumerator, .name = "ON", .value_low = 1) */
#define ABL_ITEM(T, ...) {.struct_size = sizeof(T), __VA_ARGS__}

/* The `fields` and `count` of abl_record_make and abl_record_define, and their items. */
#define ABL_FIELDS(...) ABL_ARRAY(abl_field_spec, __VA_ARGS__)
#define ABL_FIELD(NAME, TYPE) ABL_ITEM(abl_field_spec, .name = (NAME), .field_type = (TYPE))
#define ABL_BIT_FIELD(NAME, TYPE, WIDTH_BITS) \
    ABL_ITEM(abl_field_spec, .name = (NAME), .field_type = (TYPE), .width_bits = (WIDTH_BITS), .flags = ABL_FIELD_BIT_FIELD)

/* The same for abl_record_make_explicit and abl_record_define_explicit. */
#define ABL_EXPLICIT_FIELDS(...) ABL_ARRAY(abl_explicit_field, __VA_ARGS__)
#define ABL_FIELD_AT(NAME, TYPE, OFFSET_BITS, SIZE_BITS) \
    ABL_ITEM(abl_explicit_field, .name = (NAME), .field_type = (TYPE), .offset_bits = (OFFSET_BITS), .size_bits = (SIZE_BITS))

/* A pointer to the place at a path, such as "a.b[3].c", in an object of type ROOT. */
#define ABL_PLACE(ROOT, PATH) ABL_STRUCT(abl_place, .root_type = (ROOT), .path = (PATH))

/* The `initializers` and `count` of a constant or a variable, and their items. The empty path is the whole object. */
#define ABL_INITIALIZERS(...) ABL_ARRAY(abl_initializer, __VA_ARGS__)

static inline abl_initializer abl_initial_unsigned(const char *path, uint64_t value) {
    abl_initializer made;
    memset(&made, 0, sizeof made);
    made.struct_size = sizeof made;
    made.kind = ABL_INITIAL_NUMBER;
    made.path = path;
    made.low = value;
    return made;
}

static inline abl_initializer abl_initial_signed(const char *path, int64_t value) {
    abl_initializer made = abl_initial_unsigned(path, (uint64_t)value);
    made.high = value < 0 ? UINT64_MAX : 0;
    return made;
}

static inline abl_initializer abl_initial_double(const char *path, double value) {
    abl_initializer made = abl_initial_unsigned(path, 0);
    made.kind = ABL_INITIAL_FLOAT;
    memcpy(&made.low, &value, sizeof value);
    return made;
}

/* `data` is not copied. */
static inline abl_initializer abl_initial_bytes(const char *path, const void *data, size_t data_bytes) {
    abl_initializer made = abl_initial_unsigned(path, 0);
    made.kind = ABL_INITIAL_BYTES;
    made.data = data;
    made.data_bytes = data_bytes;
    return made;
}

/* The address of a symbol, plus some bytes. */
static inline abl_initializer abl_initial_address(const char *path, abl_operand symbol, int64_t addend_bytes) {
    abl_initializer made = abl_initial_unsigned(path, (uint64_t)addend_bytes);
    made.kind = ABL_INITIAL_ADDRESS;
    made.symbol = symbol;
    return made;
}

#endif
