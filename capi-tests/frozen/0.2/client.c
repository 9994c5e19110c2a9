/* A client of release 0.2, with that release's header. It passes each struct at the size that it had. Never edit it. */
#include "abilayout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZED(type, name) type name = {.struct_size = sizeof(type)}
#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__))
#define OK(call) CHECK((call) == ABL_STATUS_OK)

static abl_context *context;
static abl_error *error;

static void fail(int line) {
    fprintf(stderr, "line %d: %s\n", line, abl_error_get_message(error));
    exit(1);
}

static abl_type named(const char *name) {
    abl_type found;
    OK(abl_type_parse(context, name, &found, &error));
    return found;
}

static void describe(void) {
    const char *source = "struct mixed { double d; int i; } mix(struct mixed, short, ...);";
    SIZED(abl_target_options, options);
    SIZED(abl_target_info, target);
    SIZED(abl_preprocessor_options, preprocessor);
    SIZED(abl_position, position);
    SIZED(abl_enumerator, enumerator);
    abl_record_spec packed = {.struct_size = sizeof packed, .flags = ABL_RECORD_PACKED};
    abl_field_spec fields[] = {
        {.struct_size = sizeof(abl_field_spec), .name = "tag", .field_type = ABL_TYPE_CHAR},
        {.name = "level", .field_type = ABL_TYPE_INT, .flags = ABL_FIELD_BIT_FIELD, .width_bits = 11},
    };
    abl_explicit_record whole = {.struct_size = sizeof whole, .size_bytes = 4};
    abl_explicit_field placed[] = {
        {.struct_size = sizeof(abl_explicit_field), .name = "a", .field_type = ABL_TYPE_BOOL, .size_bits = 1},
        {.name = "b", .field_type = ABL_TYPE_SHORT, .offset_bits = 9, .size_bits = 10},
    };
    abl_type made;

    OK(abl_context_new("x86_64-linux-gnu", &options, &context, &error));
    OK(abl_context_get_target(context, &target, &error));
    CHECK(target.pointer_size_bytes == 8 && target.byte_order == ABL_ORDER_LITTLE && !target.llvm_abi_name);
    OK(abl_context_preprocess_and_parse_c(context, source, strlen(source), NULL, &preprocessor, &error));
    CHECK(abl_context_parse_c(context, "\nint int;", 9, "bad.h", &error) != ABL_STATUS_OK);
    OK(abl_error_get_position(error, &position));
    CHECK(position.line == 2 && strcmp(position.excerpt, "int int;") == 0);
    abl_error_free(error);
    error = NULL;

    OK(abl_record_declare(context, ABL_KIND_STRUCT, "tight", &made, &error));
    OK(abl_record_define(context, made, &packed, fields, 2, &error));
    OK(abl_record_declare(context, ABL_KIND_STRUCT, "placed", &made, &error));
    OK(abl_record_define_explicit(context, made, &whole, placed, 2, &error));
    enumerator.name = "SEVEN", enumerator.value_low = 7;
    OK(abl_type_make_enum(context, NULL, ABL_TYPE_INT, &enumerator, 1, &made, &error));
    OK(abl_type_get_enumerator(context, made, 0, &enumerator, &error));
    CHECK(enumerator.value_low == 7 && enumerator.name_length_bytes == 5);
}

static void layouts(void) {
    const unsigned char object[] = {0, 0xfe, 0x07};
    abl_type tight = named("struct tight");
    SIZED(abl_type_info, type);
    SIZED(abl_record_info, record);
    SIZED(abl_field_info, field);
    SIZED(abl_element_info, element);
    SIZED(abl_access, access);
    SIZED(abl_place_info, found);
    SIZED(abl_cover_item, item);
    SIZED(abl_llvm_node, node);
    abl_place place = {.struct_size = sizeof place, .root_type = named("struct placed"), .path = "b"};
    abl_cover *cover;
    abl_llvm_type *body;
    uint64_t value;

    OK(abl_type_get_info(context, tight, &type, &error));
    OK(abl_record_get_info(context, tight, &record, &error));
    CHECK(type.size_bytes == 3 && type.kind == ABL_KIND_STRUCT && record.align_bytes == 1 && record.field_count == 2);
    OK(abl_record_get_field(context, tight, 1, &field, &access, &error));
    OK(abl_access_read_integer(&access, object, sizeof object, &value, NULL, &error));
    CHECK(field.offset_bits == 8 && strcmp(field.name, "level") == 0 && value == (uint64_t)-2);
    OK(abl_record_get_element(context, tight, field.llvm_index, &element, &error));
    CHECK(element.offset_bytes == 1 && element.kind == ABL_ELEMENT_UNIT);
    OK(abl_place_find(context, &place, &found, NULL, NULL, 0, &error));
    CHECK(found.offset_bits == 9 && found.member_type == ABL_TYPE_SHORT);
    OK(abl_cover_new(context, place.root_type, 4, 1, &cover, &error));
    OK(abl_cover_get_item(cover, 0, &item, NULL, &error));
    CHECK(item.kind == ABL_COVER_HOLE && item.offset_bits == 1 && item.size_bits == 8);
    OK(abl_llvm_type_new_body(context, tight, &body, &error));
    OK(abl_llvm_type_get_node(body, 0, &node, &error));
    CHECK(node.kind == ABL_LLVM_PACKED_STRUCT && node.child_count == record.element_count);
    abl_llvm_type_free(body);
    abl_cover_free(cover);
}

static void plans(void) {
    SIZED(abl_function_info, function);
    SIZED(abl_call_info, call);
    SIZED(abl_call_value, value);
    SIZED(abl_call_piece, piece);
    SIZED(abl_call_attribute, attribute);
    SIZED(abl_va_arg_info, fetch);
    SIZED(abl_va_arg_registers, registers);
    SIZED(abl_va_arg_part, part);
    abl_call_plan *plan;
    abl_va_arg_plan *va_plan;
    abl_text *name;

    OK(abl_function_find(context, "mix", &function, &error));
    OK(abl_call_plan_new(context, function.function_type, NULL, 0, &plan, &error));
    OK(abl_call_plan_get_info(plan, &call, &error));
    OK(abl_call_plan_get_value(plan, 1, &value, &error));
    OK(abl_call_plan_get_piece(plan, 1, 1, &piece, NULL, &error));
    CHECK(call.is_variadic && call.llvm_argument_count == 3 && value.piece_count == 2 && piece.offset_bytes == 8);
    OK(abl_call_plan_get_attribute(plan, 0, &attribute, &name, NULL, &error));
    CHECK(attribute.position == 3 && strcmp(abl_text_get_data(name), "signext") == 0);
    OK(abl_va_arg_plan_new(context, ABL_TYPE_LONG, ABL_CONVENTION_C, &va_plan, &error));
    OK(abl_va_arg_plan_get_info(va_plan, &fetch, &error));
    OK(abl_va_arg_plan_get_registers(va_plan, 0, &registers, &error));
    OK(abl_va_arg_plan_get_part(va_plan, 0, 0, &part, &error));
    CHECK(fetch.list_size_bytes == 24 && registers.last_room == 40 && part.size_bytes == 8);
    abl_va_arg_plan_free(va_plan);
    abl_text_free(name);
    abl_call_plan_free(plan);
}

static void emitters(void) {
    SIZED(abl_address, argument);
    SIZED(abl_call_site, site);
    SIZED(abl_operation, operation);
    SIZED(abl_operand_info, operand);
    abl_initializer initializer = {.struct_size = sizeof initializer, .path = "", .low = 42};
    abl_fragment *fragment;
    abl_operand constant;

    OK(abl_fragment_new(NULL, &fragment, &error));
    OK(abl_fragment_add_input(fragment, "@f", &site.callee, &error));
    OK(abl_fragment_add_input(fragment, "%p", &argument.pointer, &error));
    site.function_type = named("void (int)"), site.arguments = &argument, site.argument_count = 1;
    OK(abl_emit_call(context, fragment, &site, &error));
    OK(abl_fragment_get_operation(fragment, abl_fragment_get_operation_count(fragment) - 1, &operation, &error));
    CHECK(operation.opcode == ABL_OP_CALL && operation.operand_count == 2);
    OK(abl_emit_constant(context, fragment, ABL_TYPE_INT, &initializer, 1, &constant, &error));
    OK(abl_fragment_get_operand(fragment, constant, &operand, &error));
    CHECK(operand.kind == ABL_OPERAND_INTEGER && operand.low == 42);
    abl_fragment_free(fragment);
}

static void placements(void) {
    SIZED(abl_function_info, function);
    SIZED(abl_placement_info, call);
    SIZED(abl_placement_value, value);
    SIZED(abl_location, location);
    abl_placement *placement;

    OK(abl_function_find(context, "mix", &function, &error));
    OK(abl_placement_new(context, function.function_type, NULL, 0, &placement, &error));
    OK(abl_placement_get_info(placement, &call, &error));
    OK(abl_placement_get_value(placement, 1, &value, &error));
    OK(abl_placement_get_location(placement, 1, 1, &location, &error));
    CHECK(function.has_symbol && call.variadic_value == 1 && value.location_count == 2);
    CHECK(strcmp(location.register_name, "rdi") == 0 && location.dwarf_register == 5 && location.offset_bytes == 8);
    abl_placement_free(placement);
}

static void classes(void) {
    abl_field_spec field = {.struct_size = sizeof field, .name = "id", .field_type = ABL_TYPE_INT};
    abl_virtual_function draw = {.struct_size = sizeof draw, .signature = "draw()"};
    abl_class_spec spec = {.struct_size = sizeof spec, .virtual_functions = &draw, .virtual_function_count = 1};
    SIZED(abl_base_spec, base);
    SIZED(abl_class_info, info);
    SIZED(abl_base_info, placed);
    SIZED(abl_member_pointer_info, member);
    abl_type circle, pointer;

    OK(abl_class_make(context, ABL_KIND_STRUCT, "Shape", &spec, &field, 1, &base.base_class, &error));
    spec.bases = &base, spec.base_count = 1, field.name = "radius";
    OK(abl_class_make(context, ABL_KIND_STRUCT, "Circle", &spec, &field, 1, &circle, &error));
    OK(abl_class_get_info(context, circle, &info, &error));
    OK(abl_class_get_base(context, circle, 0, &placed, &error));
    CHECK(info.data_size_bytes == 16 && placed.flags == ABL_BASE_PRIMARY);
    OK(abl_type_make_member_pointer(context, circle, ABL_TYPE_INT, 0, &pointer, &error));
    OK(abl_type_get_member_pointer(context, pointer, &member, &error));
    CHECK(member.class_type == circle && member.member_type == ABL_TYPE_INT);
}

static void declarations(void) {
    const char *source = "#define NEXT (&limit + 1)\nextern const int limit;\n";
    SIZED(abl_constant_info, value);
    SIZED(abl_relocation_info, address);
    SIZED(abl_macro_info, macro);
    SIZED(abl_variable_info, variable);
    SIZED(abl_declaration_info, declaration);
    abl_context *header;
    abl_constant *constant;
    abl_macro *definition;
    abl_declarations *all;

    OK(abl_context_new("x86_64-linux-gnu", NULL, &header, &error));
    OK(abl_context_preprocess_and_parse_c(header, source, strlen(source), "limit.h", NULL, &error));
    OK(abl_constant_find(header, "NEXT", &constant, &error));
    OK(abl_constant_get_info(constant, &value, &error));
    OK(abl_constant_get_relocation(constant, 0, &address, &error));
    CHECK(value.relocation_count == 1 && address.addend_bytes == 4 && strcmp(address.name, "limit") == 0);
    OK(abl_macro_find(header, "NEXT", &definition, &error));
    OK(abl_macro_get_info(definition, &macro, &error));
    OK(abl_variable_find(header, "limit", &variable, &error));
    CHECK(macro.is_constant && !macro.is_function_like && variable.is_const);
    OK(abl_declarations_new(header, &all, &error));
    OK(abl_declarations_get_item(all, 1, &declaration, &error));
    CHECK(declaration.kind == ABL_DECLARATION_VARIABLE && declaration.line == 2);
    abl_declarations_free(all);
    abl_macro_free(definition);
    abl_constant_free(constant);
    abl_context_free(header);
}

static void questions(void) {
    abl_listing_options filter = {.struct_size = sizeof filter, .pattern = "*mixed"};
    abl_report_options style = {.struct_size = sizeof style, .format = ABL_REPORT_C};
    SIZED(abl_waste, waste);
    SIZED(abl_row, row);
    abl_listing *listing;
    abl_rows *rows;
    abl_text *report;
    abl_type mixed;

    OK(abl_listing_new(context, &filter, &listing, &error));
    OK(abl_listing_get_record(listing, 0, &mixed, &error));
    OK(abl_record_get_waste(context, mixed, &waste, &error));
    CHECK(mixed == named("struct mixed") && waste.padding_bits == 32);
    OK(abl_rows_new(context, mixed, &rows, &error));
    OK(abl_rows_get_row(rows, 1, &row, &error));
    CHECK(row.kind == ABL_ROW_MEMBER && row.offset_bits == 64 && strcmp(row.caption, "i") == 0);
    OK(abl_context_write_report(context, &mixed, 1, &style, &report, &error));
    CHECK(strstr(abl_text_get_data(report), "double d;"));
    abl_text_free(report);
    abl_rows_free(rows);
    abl_listing_free(listing);
}

/* This program is built with -g. */
static void debug_information(const char *program) {
    SIZED(abl_debug_options, options);
    SIZED(abl_namesake, namesake);
    abl_debug *debug;
    abl_namesakes *namesakes;

    OK(abl_debug_new(program, &options, &debug, &error));
    OK(abl_namesakes_new(debug, "struct abl_namesake", &namesakes, &error));
    OK(abl_namesakes_get_item(namesakes, 0, &namesake, &error));
    CHECK(namesake.size_bytes == sizeof namesake);
    abl_namesakes_free(namesakes);
    abl_debug_free(debug);
}

int main(int count, char **words) {
    CHECK(count == 1);
    describe();
    layouts();
    plans();
    emitters();
    placements();
    classes();
    declarations();
    questions();
    debug_information(words[0]);
    abl_context_free(context);
    puts("ok");
    return 0;
}
