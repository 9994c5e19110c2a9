/* What names mean: typedefs, enumerators and declared functions. */
#include "check.h"

static abl_context *context;

static abl_type parsed(const char *name) {
    abl_type made;
    OK(abl_type_parse(context, name, &made, &error));
    return made;
}

static void typedefs(void) {
    const char *refused[] = {"long", "unsigned  int", " char", "struct s", "union", "const char *", "int[2]", "_BitInt(3)"};
    const char *accepted[] = {"bool", "Long", "long name", "structure", "M.T", "(i32, u8)", "*const u8", "Vec<int>"};
    abl_type made;
    for (size_t index = 0; index < COUNT(refused); index++)
        FAILS(abl_type_make_typedef(context, refused[index], ABL_TYPE_CHAR, 0, &made, &error), ABL_STATUS_INVALID, "spells");
    for (size_t index = 0; index < COUNT(accepted); index++) {
        OK(abl_type_make_typedef(context, accepted[index], ABL_TYPE_CHAR, 0, &made, &error));
        CHECK(type_named(context, accepted[index]) == made);
    }
    FAILS(abl_type_find(context, "uint16_t", &made, &error), ABL_STATUS_NOT_FOUND, "uint16_t");
    CHECK(type_named(context, "uint64_t") == parsed("uint64_t"));
}

static void enumerators(void) {
    abl_enumerator first = {.struct_size = sizeof first, .name = "ONE, TWO", .name_length_bytes = 3};
    abl_type made;
    OK(abl_type_make_enum(context, NULL, ABL_TYPE_INT, &first, 1, &made, &error));
    OK(abl_type_get_enumerator(context, made, 0, &first, &error));
    CHECK_TEXT(first.name, "ONE");
}

static void redeclarations(void) {
    const char *json = "{\"records\": [], \"functions\": [{\"name\": \"shown\", \"type\": \"char (void)\"}]}";
    const abl_type own = parsed("uint64_t (int)");
    OK(abl_function_declare(context, "shown", own, NULL, &error));
    FAILS(abl_function_declare(context, "shown", parsed("uint64_t (double)"), NULL, &error), ABL_STATUS_INVALID, "already");
    FAILS(abl_function_declare(context, "shown", own, "other", &error), ABL_STATUS_INVALID, "another symbol");
    FAILS(abl_function_declare(context, "hidden", parsed("int (void)"), NULL, &error), ABL_STATUS_INVALID, "`static`");
    FAILS(abl_context_parse_json(context, json, strlen(json), NULL, &error), ABL_STATUS_INVALID, "already declared");
    abl_type windows, parameter = ABL_TYPE_INT;
    OK(abl_type_make_function(context, parsed("uint64_t"), &parameter, 1, 0, ABL_CONVENTION_MICROSOFT, &windows, &error));
    FAILS(abl_function_declare(context, "shown", windows, NULL, &error), ABL_STATUS_INVALID, "already declared");
}

static void lists(void) {
    SIZED(abl_function_info, info);
    uint32_t count;
    OK(abl_context_get_function_count(context, &count, &error));
    CHECK(count == 1);
    OK(abl_function_declare(context, "later", parsed("void (void)"), NULL, &error));
    OK(abl_context_get_function(context, 1, &info, &error));
    CHECK_TEXT(info.name, "later");
    OK(abl_function_find(context, "hidden", &info, &error));
    CHECK(info.is_static);
}

/* The expected lines are clang's. */
static void check_declaration(const char *triple, const char *expected) {
    abl_context *own = context_with(triple, "typedef int old();");
    abl_call_plan *plan;
    abl_text *line;
    OK(abl_call_plan_new(own, type_named(own, "old"), NULL, 0, &plan, &error));
    OK(abl_call_plan_get_declaration(plan, "old", &line, &error));
    CHECK_TEXT(abl_text_get_data(line), expected);
    abl_text_free(line);
    abl_call_plan_free(plan);
    abl_context_free(own);
}

int main(void) {
    context = context_with("x86_64-linux-gnu", "static int hidden(void); uint64_t shown(int);");
    typedefs();
    enumerators();
    redeclarations();
    lists();
    abl_context_free(context);
    check_declaration("aarch64-linux-gnu", "declare i32 @old(...)");
    check_declaration("wasm32-unknown-unknown", "declare i32 @old(...) \"no-prototype\"");
    puts("ok");
    return 0;
}
