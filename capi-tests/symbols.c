/* Functions' attributes, and the target that a text names. */
#include "check.h"

static void attributes(void) {
    abl_context *context = context_with("wasm32", "_Noreturn void stop(void); int vfork(void); static int own(void);");
    SIZED(abl_function_info, info);
    OK(abl_function_find(context, "stop", &info, &error));
    CHECK(info.flags == ABL_FUNCTION_NORETURN && info.has_symbol && !info.import_module);
    OK(abl_function_set_flags(context, "vfork", ABL_FUNCTION_WEAK, &error));
    OK(abl_function_set_import(context, "vfork", "host", NULL, &error));
    OK(abl_function_find(context, "vfork", &info, &error));
    CHECK(info.flags == (ABL_FUNCTION_RETURNS_TWICE | ABL_FUNCTION_WEAK) && !info.import_name);
    CHECK_TEXT(info.import_module, "host");
    OK(abl_function_find(context, "own", &info, &error));
    CHECK(!info.has_symbol);
    FAILS(abl_function_set_flags(context, "stop", 1u << 31, &error), ABL_STATUS_INVALID, "flags");
    FAILS(abl_function_set_flags(context, "missing", 0, &error), ABL_STATUS_NOT_FOUND, "`missing`");
    abl_context_free(context);
}

static void target_in_utf16(void) {
    const char *text = "/* Target: i686-linux-gnu */ int a;";
    unsigned char wide[80] = {0xff, 0xfe};
    size_t length = 2;
    for (; *text; length += 2) wide[length] = (unsigned char)*text++;
    abl_text *triple;
    OK(abl_target_read_c((const char *)wide, length, NULL, &triple, &error));
    CHECK_TEXT(abl_text_get_data(triple), "i686-linux-gnu");
    abl_text_free(triple);
    OK(abl_target_read_c("int a;", 6, NULL, &triple, &error));
    CHECK(triple == NULL);
}

int main(void) {
    attributes();
    target_in_utf16();
    puts("ok");
    return 0;
}
