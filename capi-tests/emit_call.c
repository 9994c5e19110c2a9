/* Emits a call, a prologue, a return and va_arg. The IR types are those that clang gives these functions. */
#include "check.h"

static const char source[] = "struct three { char c[3]; }; struct big { long words[5]; };\n"
                             "typedef struct three shrink_type(struct big, signed char);\n"
                             "typedef struct big grow_type(struct three, ...);\n"
                             "typedef float real; grow_type grow; void __attribute__((regcall)) odd(void);";

static abl_context *context;
static abl_fragment *fragment;

static abl_operand input(const char *spelling) {
    abl_operand operand;
    OK(abl_fragment_add_input(fragment, spelling, &operand, &error));
    return operand;
}

static abl_address at(abl_operand pointer) {
    abl_address address = {.struct_size = sizeof address, .pointer = pointer};
    return address;
}

/* Frees the text. */
static void check_has(abl_text *ir, const char *words) {
    const char *all = abl_text_get_data(ir);
    check(*words ? strstr(all, words) != NULL : !*all, all, __FILE__, __LINE__);
    abl_text_free(ir);
}

/* No words stand for an empty body. */
static void check_body(const char *words) {
    abl_text *ir;
    OK(abl_fragment_write(fragment, ABL_SECTION_BODY, &ir, &error));
    check_has(ir, words);
}

static void restart(void) {
    abl_fragment_free(fragment);
    OK(abl_fragment_new("t", &fragment, &error));
}

static void calls(void) {
    abl_type extra = type_named(context, "real");
    abl_address arguments[2], destination;
    SIZED(abl_address, returned);
    SIZED(abl_call_site, site);
    restart();
    arguments[0] = at(input("%small")), arguments[1] = at(input("%real")), destination = at(input("%out"));
    site.function_type = type_named(context, "grow_type");
    site.callee = input("%pointer");
    site.arguments = arguments, site.argument_count = 2;
    site.destination = &destination, site.returned = &returned;
    FAILS(abl_emit_call(context, fragment, &site, &error), ABL_STATUS_INVALID, "takes 1 arguments");
    FAILS(abl_emit_call(context, fragment, NULL, &error), ABL_STATUS_INVALID, "NULL");
    check_body("");

    site.variadic_types = &extra, site.variadic_count = 1;
    OK(abl_emit_call(context, fragment, &site, &error));
    CHECK(returned.pointer == destination.pointer && returned.align_bytes == 8);
    check_body("load i24, ptr %small, align 1");
    check_body("fpext float");
    check_body("call void (ptr, i24, ...) %pointer(ptr sret(%struct.big) align 8 %out, i24 ");

    /* The callee is promised an aligned result, so this one comes by way of a temporary. */
    destination.align_bytes = 1;
    OK(abl_emit_call(context, fragment, &site, &error));
    check_body("@llvm.memcpy.p0.p0.i64(ptr align 1 %out, ptr align 8 ");
}

static void definitions(void) {
    abl_type shrink = type_named(context, "shrink_type"), grow = type_named(context, "grow_type");
    abl_operand ir_arguments[2], pointers[3];
    abl_address built;
    abl_text *ir;
    abl_call_plan *plan;
    OK(abl_call_plan_new(context, shrink, NULL, 0, &plan, &error));
    OK(abl_call_plan_get_definition_head(plan, "a b", &ir, &error));
    abl_call_plan_free(plan);
    check_has(ir, "i24 @\"a b\"(ptr byval(%struct.big) align 8 %a0, i8 signext %a1)");
    OK(abl_type_write_call_types(context, shrink, NULL, 0, &ir, &error));
    check_has(ir, "%struct.big = type <{ [5 x i64] }>\n");

    restart();
    ir_arguments[0] = input("%a0"), ir_arguments[1] = input("%a1");
    FAILS(abl_emit_prologue(context, fragment, shrink, ir_arguments, 1, pointers, 3, &error), ABL_STATUS_INVALID, "2 IR");
    FAILS(abl_emit_prologue(context, fragment, shrink, ir_arguments, 2, pointers, 2, &error), ABL_STATUS_INVALID, "3 po");
    check_body("");
    OK(abl_emit_prologue(context, fragment, shrink, ir_arguments, 2, pointers, 3, &error));
    CHECK(pointers[1] == ir_arguments[0]);
    built = at(pointers[0]);
    OK(abl_emit_return(context, fragment, shrink, ABL_INDEX_NONE, &built, &error));
    check_body("store i8 %a1, ");
    check_body("ret i24 ");

    restart();
    ir_arguments[0] = input("%a0"), built = at(input("%local"));
    FAILS(abl_emit_return(context, fragment, grow, ir_arguments[0], NULL, &error), ABL_STATUS_INVALID, "NULL");
    OK(abl_emit_return(context, fragment, grow, ir_arguments[0], &built, &error));
    check_body("(ptr align 8 %a0, ptr align 8 %local, i64 40, i1 false)\n  ret void\n");
}

static void variadic_arguments(void) {
    abl_type three = type_named(context, "struct three");
    abl_address list;
    SIZED(abl_address, fetched);
    restart();
    list = at(input("%list"));
    FAILS(abl_emit_va_arg(context, fragment, three, 99, &list, &fetched, &error), ABL_STATUS_INVALID, "convention");
    OK(abl_emit_va_arg(context, fragment, three, ABL_CONVENTION_C, &list, &fetched, &error));
    CHECK(fetched.pointer != list.pointer && fetched.align_bytes == 1);
    check_body("load i32, ptr %list, align 8");
    check_body("i64 3, i1 false)");
}

static void modules(void) {
    const char *names[] = {"grow", "odd"};
    abl_text *ir;
    OK(abl_context_write_glue(context, names, 1, ABL_GLUE_CALL, &ir, &error));
    check_has(ir, "define void @grow.call(ptr %a0, ptr %a1)");
    OK(abl_context_write_glue(context, names, 1, ABL_GLUE_ENTRY, &ir, &error));
    check_has(ir, "declare void @grow.body(ptr, ptr, ptr)");
    FAILS(abl_context_write_glue(context, names, 2, ABL_GLUE_CALL, &ir, &error), ABL_STATUS_UNSUPPORTED, "`odd`");
}

int main(void) {
    context = context_with("x86_64-linux-gnu", source);
    calls();
    definitions();
    variadic_arguments();
    modules();
    abl_fragment_free(fragment);
    abl_context_free(context);
    puts("ok");
    return 0;
}
