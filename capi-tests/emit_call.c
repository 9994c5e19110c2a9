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

/* struct three shrink(struct big b, signed char c) { struct three t = shrink(b, b.words[1]); t.c[2] = c; return t; } */
static void values(void) {
    abl_type shrink = type_named(context, "shrink_type");
    abl_operand ir_arguments[2], parameters[2], arguments[2], word, result;
    abl_address object;
    abl_place place = {.struct_size = sizeof place, .root_type = type_named(context, "struct big"), .path = "words[1]"};
    SIZED(abl_call_site, site);
    restart();
    ir_arguments[0] = input("%a0"), ir_arguments[1] = input("%a1"), object = at(ir_arguments[0]);
    OK(abl_emit_prologue_values(context, fragment, shrink, ir_arguments, 2, parameters, 2, &error));
    CHECK(parameters[1] == ir_arguments[1]);
    OK(abl_emit_extract(context, fragment, &place, parameters[0], NULL, 0, &word, &error));
    check_body("extractvalue %struct.big ");

    arguments[0] = ABL_INDEX_NONE, arguments[1] = word;
    site.function_type = shrink, site.callee = input("@shrink"), site.unwind_label = "pad";
    site.argument_values = arguments, site.argument_count = 2, site.returned_value = &result;
    FAILS(abl_emit_call(context, fragment, &site, &error), ABL_STATUS_INVALID, "NULL");
    site.arguments = (abl_address[]){object, object};
    FAILS(abl_emit_call(context, fragment, &site, &error), ABL_STATUS_INVALID, "`i8` is needed");
    arguments[1] = parameters[1];
    OK(abl_emit_call(context, fragment, &site, &error));
    CHECK(abl_fragment_get_instruction(fragment, 0) != ABL_INDEX_NONE);
    CHECK(abl_fragment_get_instruction(fragment, 1) == ABL_INDEX_NONE);
    FAILS(abl_fragment_add_attributes(fragment, 0, "noundef", &error), ABL_STATUS_UNSUPPORTED, "as itself");
    OK(abl_fragment_add_attributes(fragment, 2, "noundef", &error));
    OK(abl_fragment_add_attributes(fragment, ABL_CALL_POSITION_FUNCTION, "cold", &error));
    OK(abl_fragment_add_metadata(fragment, "!dbg !3", &error));
    check_body("invoke i24 @shrink(ptr byval(%struct.big) align 8 %a0, i8 signext noundef %a1) cold to label %");
    check_body(" unwind label %pad, !dbg !3\n");

    place.root_type = type_named(context, "struct three"), place.path = "c[2]";
    OK(abl_emit_insert(context, fragment, &place, result, NULL, 0, parameters[1], &result, &error));
    FAILS(abl_fragment_add_attributes(fragment, 2, "noundef", &error), ABL_STATUS_INVALID, "not a call");
    OK(abl_emit_return_value(context, fragment, shrink, ir_arguments, 2, result, &error));
    check_body(", i8 %a1, 0, 2\n");
    check_body("ret i24 ");
}

static void metadata_as_text(void) {
    abl_place place = {.struct_size = sizeof place, .root_type = type_named(context, "struct big"), .path = "words[1]"};
    abl_metadata *metadata;
    abl_text *ir;
    uint32_t number;
    OK(abl_metadata_new(context, 40, &metadata, &error));
    OK(abl_metadata_add_debug_type(metadata, ABL_TYPE_VOID, &number, &error));
    CHECK(number == ABL_INDEX_NONE);
    OK(abl_metadata_add_debug_type(metadata, ABL_TYPE_INT, &number, &error));
    CHECK(number == 40);
    OK(abl_metadata_add_tbaa_tag(metadata, &place, &number, &error));
    CHECK(number == 44);
    OK(abl_metadata_write(metadata, &ir, &error));
    abl_metadata_free(metadata);
    check_has(ir, "!40 = !DIBasicType(name: \"int\", size: 32, encoding: DW_ATE_signed)\n"
                  "!41 = !{!\"Simple C/C++ TBAA\"}\n!42 = !{!\"omnipotent char\", !41, i64 0}\n"
                  "!43 = !{!\"long\", !42, i64 0}\n!44 = !{!43, !43, i64 0}\n");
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
    values();
    metadata_as_text();
    variadic_arguments();
    modules();
    abl_fragment_free(fragment);
    abl_context_free(context);
    puts("ok");
    return 0;
}
