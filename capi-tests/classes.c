/* Describes C++ classes for Microsoft's x64 target, and asks what follows. The numbers are clang++ 22's. */

#include "check.h"

int main(void) {
    abl_context *context = context_with("x86_64-pc-windows-msvc", "struct Named { char *name; };");
    abl_type shape, circle, named = type_named(context, "Named");
    abl_field_spec field = {.struct_size = sizeof field, .name = "id", .field_type = ABL_TYPE_INT};
    abl_virtual_function draw = {.struct_size = sizeof draw, .signature = "draw()", .flags = ABL_VIRTUAL_PURE};
    abl_class_spec spec = {.struct_size = sizeof spec, .virtual_functions = &draw, .virtual_function_count = 1};
    OK(abl_class_make(context, ABL_KIND_STRUCT, "Shape", &spec, &field, 1, &shape, &error));

    abl_base_spec bases[] = {{sizeof *bases, shape, 0}, {sizeof *bases, named, ABL_BASE_VIRTUAL}};
    spec.bases = bases;
    spec.base_count = COUNT(bases);
    field.name = "radius";
    OK(abl_class_make(context, ABL_KIND_STRUCT, "Circle", &spec, &field, 1, &circle, &error));
    CHECK(plan_for(context, circle, "id").offset_bytes == 8 && plan_for(context, circle, "radius").offset_bytes == 24);

    SIZED(abl_class_info, info);
    SIZED(abl_base_info, base);
    OK(abl_class_get_info(context, circle, &info, &error));
    CHECK(info.base_count == 2 && info.virtual_base_count == 1 && info.flags == ABL_CLASS_POLYMORPHIC);
    OK(abl_class_get_base(context, circle, 0, &base, &error));
    CHECK(base.base_class == shape && base.flags == ABL_BASE_PRIMARY);
    OK(abl_class_get_virtual_base(context, circle, 0, &base, &error));
    CHECK(base.offset_bytes == 32 && base.pointer_offset_bytes == 16 && base.entry_offset_bytes == 4);
    FAILS(abl_class_get_info(context, named, &info, &error), ABL_STATUS_INVALID, "not defined as a C++ class");

    abl_type function, method;
    abl_call_plan *plan;
    SIZED(abl_call_value, result);
    OK(abl_type_make_function(context, named, NULL, 0, 0, ABL_CONVENTION_C, &function, &error));
    OK(abl_type_make_method(context, circle, function, &method, &error));
    OK(abl_call_plan_new(context, method, NULL, 0, &plan, &error));
    OK(abl_call_plan_get_value(plan, 0, &result, &error));
    CHECK(result.passing == ABL_PASSING_SRET && result.llvm_position == 2);

    abl_call_plan_free(plan);
    abl_context_free(context);
    puts("ok");
}
