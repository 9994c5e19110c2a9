/* Placements. The expected registers and DWARF numbers are the System V x86-64 psABI's. */
#include "check.h"

static const char source[] = "struct mixed { int n; double d; }; struct big { long long a[3]; };"
                             "struct big make(struct mixed m, signed char c, struct big b, ...);";

static abl_status place(const char *triple, abl_placement **placement) {
    const abl_type extra = ABL_TYPE_FLOAT;
    abl_context *context;
    abl_status status;
    SIZED(abl_function_info, function);
    OK(abl_context_new(triple, NULL, &context, &error));
    OK(abl_context_parse_c(context, source, strlen(source), NULL, &error));
    OK(abl_function_find(context, "make", &function, &error));
    status = abl_placement_new(context, function.function_type, &extra, 1, placement, NULL);
    abl_context_free(context);
    return status;
}

int main(void) {
    abl_placement *placement = NULL;
    SIZED(abl_placement_info, info);
    SIZED(abl_placement_value, value);
    SIZED(abl_location, location);
    CHECK(place("wasm32-wasi", &placement) == ABL_STATUS_UNSUPPORTED && !placement);
    CHECK(place("x86_64-linux-gnu", &placement) == ABL_STATUS_OK);

    OK(abl_placement_get_info(placement, &info, &error));
    CHECK(info.argument_count == 4 && info.stack_size_bytes == 24 && info.stack_align_bytes == 16);
    CHECK(info.callee_pops_bytes == 0 && info.variadic_value == 2);
    CHECK_TEXT(info.variadic_register, "rax");
    CHECK_TEXT(info.returned_address_register, "rax");

    OK(abl_placement_get_location(placement, 0, 0, &location, &error));
    CHECK_TEXT(location.register_name, "rdi");
    CHECK(location.dwarf_register == 5 && location.address_align_bytes == 8 && location.is_general_register);

    OK(abl_placement_get_location(placement, 1, 1, &location, &error));
    CHECK_TEXT(location.register_name, "xmm0");
    CHECK(location.dwarf_register == 17 && location.offset_bytes == 8 && location.size_bytes == 8);

    OK(abl_placement_get_location(placement, 2, 0, &location, &error));
    CHECK(location.widening == ABL_WIDENING_SIGN && location.size_bytes == 1 && location.widened_size_bytes == 4);

    OK(abl_placement_get_location(placement, 3, 0, &location, &error));
    CHECK(!location.register_name && location.stack_offset_bytes == 0 && location.size_bytes == 24);

    OK(abl_placement_get_value(placement, 4, &value, &error));
    CHECK(value.value_type == ABL_TYPE_DOUBLE && value.location_count == 1);
    CHECK(strlen(value.reason) == value.reason_length_bytes);
    CHECK(abl_placement_get_location(placement, 4, 1, &location, NULL) == ABL_STATUS_OUT_OF_RANGE);
    abl_placement_free(placement);
    puts("ok");
    return 0;
}
