/* What the target and a function's declaration add to IR, for a frontend that prints its own. */

#include "check.h"

static void check_owned(abl_text *text, const char *expected) {
    CHECK_TEXT(abl_text_get_data(text), expected);
    abl_text_free(text);
}

static void check_setting(const abl_context *context, uint32_t setting, const char *symbol, const char *expected) {
    abl_text *text;
    OK(abl_context_write_setting(context, setting, symbol, &text, &error));
    check_owned(text, expected);
}

int main(void) {
    abl_context *context = context_with("s390x-linux-gnu", "__attribute__((weak, noreturn)) void die(void);");
    SIZED(abl_function_info, die);
    abl_call_plan *plan;
    abl_text *text;
    check_setting(context, ABL_SETTING_MODULE_FLAGS, NULL, "");
    check_setting(context, ABL_SETTING_DECLARATION_LINKAGE, "die", "extern_weak");
    check_setting(context, ABL_SETTING_DECLARATION_ATTRIBUTES, "die", "noreturn");
    check_setting(context, ABL_SETTING_CALL_ATTRIBUTES, "vfork", "returns_twice");
    FAILS(abl_context_write_setting(context, 99, NULL, &text, &error), ABL_STATUS_INVALID, "99");

    /* A plan knows the attributes after its context is gone. */
    OK(abl_function_find(context, "die", &die, &error));
    OK(abl_call_plan_new(context, die.function_type, NULL, 0, &plan, &error));
    abl_context_free(context);
    OK(abl_call_plan_get_declaration(plan, "die", &text, &error));
    check_owned(text, "declare extern_weak void @die() noreturn");
    OK(abl_call_plan_get_declaration(plan, "other", &text, &error));
    check_owned(text, "declare void @other()");
    abl_call_plan_free(plan);

    context = context_with("riscv64-linux-gnu", "void f(void);");
    check_setting(context, ABL_SETTING_MODULE_FLAGS, NULL, "!{i32 1, !\"target-abi\", !\"lp64d\"}");
    OK(abl_context_write_setting(context, ABL_SETTING_MODULE_HEAD, NULL, &text, &error));
    CHECK(strstr(abl_text_get_data(text), "target triple") && strstr(abl_text_get_data(text), "!llvm.module.flags"));
    abl_text_free(text);
    OK(abl_function_find(context, "f", &die, &error));
    OK(abl_call_plan_new(context, die.function_type, NULL, 0, &plan, &error));
    OK(abl_call_plan_get_definition_head(plan, "f", &text, &error));
    CHECK(strstr(abl_text_get_data(text), "void @f() \"target-features\"=\"+m,+a,+f,+d,+c,"));
    abl_text_free(text);
    abl_call_plan_free(plan);
    abl_context_free(context);
    puts("ok");
    return 0;
}
