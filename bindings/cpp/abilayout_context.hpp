// Part of abilayout.hpp: a target and its types.

#ifndef ABILAYOUT_CONTEXT_HPP
#define ABILAYOUT_CONTEXT_HPP

#include "abilayout_constant.hpp"
#include "abilayout_values.hpp"

#include <vector>

namespace abl {

/// A direct member of a record.
struct Field : abl_field_info {
    abl_access access;
};

/// Where a place is.
struct PlaceInfo : abl_place_info {
    abl_access access;
    std::vector<uint64_t> gep_indices;
};

/// A member or a hole at a position. A hole has no access plan.
struct CoverItem : abl_cover_item {
    std::optional<abl_access> access;
};

/// A struct's size in another order, and its fields in that order.
struct Reordering {
    uint64_t size_bytes;
    std::vector<uint32_t> field_indices;
    std::vector<uint64_t> offsets_bits;
};

/// The triple that C text names in a comment at its top.
inline std::optional<std::string> triple_in_c(std::string_view source, const char *file_name = nullptr) {
    return detail::take_optional(detail::output<abl_text *>(abl_target_read_c, source.data(), source.size(), file_name));
}

/// What a context is made from.
struct Target {
    /// Without one, it is the host.
    std::optional<std::string> triple;
    abl_target_options options = sized<abl_target_options>();
};

/// The target that a JSON description names.
inline Target target_in_json(std::string_view source, const char *file_name = nullptr) {
    Target target;
    abl_text *triple = nullptr;
    check(abl_target_read_json, source.data(), source.size(), file_name, &triple, &target.options);
    target.triple = detail::take_optional(triple);
    return target;
}

namespace detail {

/// The index of the IR argument that leads to the memory for an indirect result.
inline size_t result_argument(const abl_context *context, Type function_type) {
    const auto plan = shared(abl_call_plan_free, abl_call_plan_new, context, function_type, nullptr, size_t{0});
    const uint32_t position = output<abl_call_value>(abl_call_plan_get_value, plan.get(), 0u).llvm_position;
    return position ? position - 1 : 0;
}

} // namespace detail

/// One target and its types. The ranges and the names that it gives must not outlive it.
class Context {
public:
    /// A null triple is the host. For an in-memory builder, give Llvm::version(). `cflags` are a C compiler's.
    explicit Context(const char *triple = nullptr, uint32_t llvm_version = 0, const char *cflags = nullptr) {
        auto options = sized<abl_target_options>();
        options.cflags = cflags;
        options.llvm_version = llvm_version;
        handle_.reset(detail::output<abl_context *>(abl_context_new, triple, &options));
    }

    Context(const char *triple, const abl_target_options &options)
        : handle_(detail::output<abl_context *>(abl_context_new, triple, &options)) {}

    explicit Context(const Target &target) : Context(target.triple ? target.triple->c_str() : nullptr, target.options) {}

    abl_context *get() noexcept { return handle_.get(); }
    const abl_context *get() const noexcept { return handle_.get(); }
    abl_target_info target() const { return detail::output<abl_target_info>(abl_context_get_target, get()); }

    Range<Error> warnings() const {
        return {count(abl_context_get_warning_count), [context = get()](uint32_t index) {
                    abl_error *warning = detail::output<abl_error *>(abl_context_get_warning, context, index);
                    return Error(Owned<abl_error, abl_error_free>(warning).get());
                }};
    }

    // Reading text.

    void parse_c(std::string_view source, const char *file_name = nullptr) {
        check(abl_context_parse_c, get(), source.data(), source.size(), file_name);
    }

    void preprocess_and_parse_c(std::string_view source, const char *file_name = nullptr,
                                const abl_preprocessor_options &options = sized<abl_preprocessor_options>()) {
        check(abl_context_preprocess_and_parse_c, get(), source.data(), source.size(), file_name, &options);
    }

    void parse_json(std::string_view source, const char *file_name = nullptr) {
        check(abl_context_parse_json, get(), source.data(), source.size(), file_name);
    }

    // Making types.

    /// Any type by its name in C, such as "struct point *[4]" or "int (double)".
    Type type(const char *name) { return make(abl_type_parse, name); }

    Type integer(uint64_t width_bits, bool is_signed) const {
        return detail::output<Type>(abl_type_get_integer, get(), width_bits, is_signed);
    }

    Type bit_int(uint64_t width_bits, bool is_signed) { return make(abl_type_make_bit_int, width_bits, is_signed); }
    Type pointer(Type pointee) { return make(abl_type_make_pointer, pointee); }
    Type complex(Type part) { return make(abl_type_make_complex, part); }
    Type vector(Type lane, uint32_t lanes) { return make(abl_type_make_vector, lane, lanes); }
    Type atomic(Type inner) { return make(abl_type_make_atomic, inner); }
    Type array(Type element, uint64_t length) { return make(abl_type_make_array, element, length); }
    Type qualified(Type inner, uint32_t traits) { return make(abl_type_make_qualified, inner, traits); }
    Type variadic_list() { return make(abl_type_make_va_list); }

    Type array(Type element, uint64_t length, uint64_t stride_bits) {
        return make(abl_type_make_strided_array, element, length, stride_bits);
    }

    /// A typedef.
    Type alias(const char *name, Type inner, uint64_t align_bytes = 0) {
        return make(abl_type_make_typedef, name, inner, align_bytes);
    }

    Type enumeration(const char *tag, Type underlying, const std::vector<Enumerator> &constants) {
        std::vector<abl_enumerator> items;
        for (const Enumerator &constant : constants) {
            abl_enumerator &item = items.emplace_back(sized<abl_enumerator>());
            item.name = constant.name;
            item.value_low = constant.value.low;
            item.value_high = constant.value.high;
        }
        return make(abl_type_make_enum, tag, underlying, items.data(), items.size());
    }

    /// A function type. `traits` are ABL_TRAIT_ constants.
    Type signature(Type result, const std::vector<Type> &parameter_types, uint32_t traits = 0,
                   uint32_t convention = ABL_CONVENTION_C) {
        return make(abl_type_make_function, result, parameter_types.data(), parameter_types.size(), traits, convention);
    }

    /// Lays out an ABL_KIND_STRUCT or an ABL_KIND_UNION by C's rules. `flags` are ABL_RECORD_ constants.
    /// It completes the record that has this tag, if there is one, so a member can point to it.
    Type define(uint32_t kind, const char *tag, const std::vector<abl_field_spec> &members, uint32_t flags = 0) {
        auto spec = sized<abl_record_spec>();
        spec.flags = flags;
        return define(kind, tag, spec, members);
    }

    /// The same with an alignment or a `#pragma pack`. It is a template so that braces never mean this `spec`.
    template <class Spec, std::enable_if_t<std::is_same_v<Spec, abl_record_spec>, int> = 0>
    Type define(uint32_t kind, const char *tag, const Spec &spec, const std::vector<abl_field_spec> &members) {
        return make(abl_record_make, kind, tag, &spec, members.data(), members.size());
    }

    /// Defines a record whose fields stand where the caller says.
    Type define(uint32_t kind, const char *tag, const abl_explicit_record &spec,
                const std::vector<abl_explicit_field> &members) {
        return make(abl_record_make_explicit, kind, tag, &spec, members.data(), members.size());
    }

    /// A new record, even if another has this tag, for complete().
    Type declare(uint32_t kind, const char *tag) { return make(abl_record_declare, kind, tag); }

    void complete(Type record_type, const std::vector<abl_field_spec> &members,
                  const abl_record_spec &spec = sized<abl_record_spec>()) {
        check(abl_record_define, get(), record_type, &spec, members.data(), members.size());
    }

    void complete(Type record_type, const abl_explicit_record &spec, const std::vector<abl_explicit_field> &members) {
        check(abl_record_define_explicit, get(), record_type, &spec, members.data(), members.size());
    }

    // Asking about types.

    /// A type that has been declared. Unlike type(), it changes nothing.
    Type find(const char *name) const { return detail::output<Type>(abl_type_find, get(), name); }

    abl_type_info info(Type type) const { return detail::output<abl_type_info>(abl_type_get_info, get(), type); }
    std::string name(Type type) const { return detail::text(abl_type_get_name, get(), type); }
    uint32_t compiler(Type type) const { return detail::output<uint32_t>(abl_type_get_compiler, get(), type); }

    /// The alignment to give a global variable, which can be more than its type's.
    uint64_t variable_align(Type type) const {
        return detail::output<uint64_t>(abl_type_get_variable_align, get(), type);
    }

    uint64_t declared_length(Type parameter) const {
        return detail::output<uint64_t>(abl_type_get_declared_length, get(), parameter);
    }

    Range<Type> parameters(Type function_type) const {
        const uint32_t length = count_in(function_type, ABL_KIND_FUNCTION, "a function type");
        return detail::range<Type>(length, abl_type_get_parameter, get(), function_type);
    }

    Range<Enumerator> enumerators(Type enum_type) const {
        return {count_in(enum_type, ABL_KIND_ENUM, "an enum"), [context = get(), enum_type](uint32_t index) {
                    const auto item = detail::output<abl_enumerator>(abl_type_get_enumerator, context, enum_type, index);
                    return Enumerator{item.name, {item.value_low, item.value_high}};
                }};
    }

    // Asking about records.

    Range<Type> records() const {
        return detail::range<Type>(count(abl_context_get_record_count), abl_context_get_record, get());
    }

    abl_record_info record(Type record_type) const {
        return detail::output<abl_record_info>(abl_record_get_info, get(), record_type);
    }

    Range<Field> fields(Type record_type) const {
        return {record(record_type).field_count, [context = get(), record_type](uint32_t index) {
                    Field member{sized<abl_field_info>(), sized<abl_access>()};
                    check(abl_record_get_field, context, record_type, index, &member, &member.access);
                    return member;
                }};
    }

    Range<Type> virtual_bases(Type record_type) const {
        const uint32_t length = record(record_type).virtual_base_count;
        return detail::range<Type>(length, abl_record_get_virtual_base, get(), record_type);
    }

    /// The elements of a record's packed LLVM struct.
    Range<abl_element_info> elements(Type record_type) const {
        const uint32_t length = record(record_type).element_count;
        return detail::range<abl_element_info>(length, abl_record_get_element, get(), record_type);
    }

    /// The indices of the fields that an element holds.
    Range<uint32_t> element_fields(Type record_type, uint32_t llvm_index) const {
        const uint32_t length = elements(record_type)[llvm_index].field_count;
        return detail::range<uint32_t>(length, abl_record_get_element_field, get(), record_type, llvm_index);
    }

    /// How to reach a place in memory.
    abl_access access(const abl_place &place) const {
        auto plan = sized<abl_access>();
        check(abl_place_find, get(), &place, nullptr, &plan, nullptr, size_t{0});
        return plan;
    }

    abl_access volatile_access(const abl_place &place) const {
        return detail::output<abl_access>(abl_place_get_volatile_access, get(), &place);
    }

    PlaceInfo locate(const abl_place &place) const {
        PlaceInfo found{sized<abl_place_info>(), sized<abl_access>(), {}};
        check(abl_place_find, get(), &place, &found, &found.access, nullptr, size_t{0});
        found.gep_indices.resize(found.gep_index_count);
        check(abl_place_find, get(), &place, nullptr, nullptr, found.gep_indices.data(), found.gep_indices.size());
        return found;
    }

    // The strings in the items of the next four ranges live as long as their range.

    /// The innermost members and the holes that have any of these bits.
    Range<CoverItem> cover(Type root, uint64_t offset_bits, uint64_t size_bits) const {
        return items(detail::shared(abl_cover_free, abl_cover_new, get(), root, offset_bits, size_bits));
    }

    Range<CoverItem> holes(Type record_type) const {
        return items(detail::shared(abl_cover_free, abl_cover_new_holes, get(), record_type));
    }

    /// The lines of a record's table, as the command shows them.
    Range<abl_row> rows(Type record_type) const {
        return items(detail::shared(abl_rows_free, abl_rows_new, get(), record_type));
    }

    /// Those at an offset such as "0x1a8" or "424:3".
    Range<abl_row> rows_at(Type root, const char *offset) const {
        return items(detail::shared(abl_rows_free, abl_rows_new_at, get(), root, offset));
    }

    // Questions about layouts.

    abl_waste waste(Type record_type) const { return detail::output<abl_waste>(abl_record_get_waste, get(), record_type); }

    /// A smaller order of a struct's fields, or else the present one.
    Reordering reorder(Type record_type) const {
        const size_t count = fields(record_type).size();
        Reordering found{0, std::vector<uint32_t>(count), std::vector<uint64_t>(count)};
        check(abl_record_reorder, get(), record_type, found.field_indices.data(), found.offsets_bits.data(), count,
              &found.size_bytes);
        return found;
    }

    /// The named records that meet every condition.
    Range<Type> list(const abl_listing_options &options = sized<abl_listing_options>()) const {
        const auto found = detail::shared(abl_listing_free, abl_listing_new, get(), &options);
        return detail::range<Type>(abl_listing_get_count(found.get()), abl_listing_get_record, found);
    }

    /// The same as a table.
    std::string list_table(const abl_listing_options &options = sized<abl_listing_options>()) const {
        return detail::text(abl_listing_write, detail::shared(abl_listing_free, abl_listing_new, get(), &options).get());
    }

    /// Layouts as text, C or a page. With no records, those of the input itself.
    std::string report(const std::vector<Type> &record_types,
                       const abl_report_options &options = sized<abl_report_options>()) const {
        return detail::text(abl_context_write_report, get(), record_types.data(), record_types.size(), &options);
    }

    // Functions.

    void declare_function(const char *name, Type function_type, const char *asm_label = nullptr) {
        check(abl_function_declare, get(), name, function_type, asm_label);
    }

    /// `flags` are ABL_FUNCTION_ constants.
    void set_function_flags(const char *name, uint32_t flags) { check(abl_function_set_flags, get(), name, flags); }

    void set_function_import(const char *name, const char *import_module, const char *import_name) {
        check(abl_function_set_import, get(), name, import_module, import_name);
    }

    Range<abl_function_info> functions() const {
        return detail::range<abl_function_info>(count(abl_context_get_function_count), abl_context_get_function, get());
    }

    abl_function_info function_info(const char *name) const {
        return detail::output<abl_function_info>(abl_function_find, get(), name);
    }

    /// The type of a declared function.
    Type function(const char *name) const { return function_info(name).function_type; }

    /// A declared function's name in LLVM.
    std::string symbol(const char *name) const { return detail::text(abl_function_get_symbol, get(), name); }

    /// Null if the declaration gave none.
    const char *parameter_name(const char *function_name, uint32_t index) const {
        return detail::output<const char *>(abl_function_get_parameter_name, get(), function_name, index);
    }

    /// A C file that includes `headers`, and defines an external `f__extern` for each named function `f` without a symbol.
    /// With no names, it has all that can be wrapped.
    std::string wrapper_source(const std::vector<const char *> &headers,
                               const std::vector<const char *> &function_names = {}) const {
        return detail::text(abl_context_write_wrappers, get(), headers.data(), headers.size(), function_names.data(),
                            function_names.size());
    }

    /// Gives the same functions the symbols of their wrappers.
    void use_wrappers(const std::vector<const char *> &function_names = {}) {
        check(abl_context_use_wrappers, get(), function_names.data(), function_names.size());
    }

    // Variables.

    /// `flags` are ABL_VARIABLE_ constants.
    void declare_variable(const char *name, Type type, const char *asm_label = nullptr, uint32_t flags = 0) {
        check(abl_variable_declare, get(), name, type, asm_label, flags);
    }

    abl_variable_info variable(const char *name) const {
        return detail::output<abl_variable_info>(abl_variable_find, get(), name);
    }

    /// A declared variable's name in LLVM.
    std::string variable_symbol(const char *name) const { return detail::text(abl_variable_get_symbol, get(), name); }

    /// The line of IR that declares it.
    std::string variable_llvm(const char *name) const { return detail::text(abl_variable_write_llvm, get(), name); }

    // Constants. Each is evaluated when it is first asked for, which changes the context.

    /// An object-like macro, an enumerator, or a `const` object that has an initialiser.
    Constant constant(const char *name) { return Constant(detail::output<abl_constant *>(abl_constant_find, get(), name)); }

    Constant evaluate(const char *expression) {
        return Constant(detail::output<abl_constant *>(abl_constant_evaluate, get(), expression));
    }

    /// A constant's value in the form of an initialiser.
    std::string spelling(const Constant &value) const { return detail::text(abl_constant_write, get(), value.get()); }

    Macro macro(const char *name) { return Macro(detail::output<abl_macro *>(abl_macro_find, get(), name)); }

    /// All that the input declares, in its order. The strings in the items live as long as the range.
    Range<abl_declaration_info> declarations() {
        const auto list = detail::shared(abl_declarations_free, abl_declarations_new, get());
        return detail::range<abl_declaration_info>(abl_declarations_get_count(list.get()), abl_declarations_get_item, list);
    }

    // Writing text.

    std::string json() const { return detail::text(abl_context_write_json, get()); }

    /// The JSON description of declarations().
    std::string describe_json() { return detail::text(abl_context_describe_json, get()); }

    std::string json(const std::vector<Type> &record_types, const std::vector<const char *> &function_names) const {
        return detail::text(abl_context_write_json_of, get(), record_types.data(), record_types.size(),
                            function_names.data(), function_names.size());
    }

    /// The head of an LLVM module, with every record's type.
    std::string llvm() const { return detail::text(abl_context_write_llvm, get()); }

    /// The IR for an ABL_SETTING_ constant.
    std::string setting(uint32_t which, const char *of_symbol = nullptr) const {
        return detail::text(abl_context_write_setting, get(), which, of_symbol);
    }

    std::string call_types(Type function_type, const std::vector<Type> &variadic = {}) const {
        return detail::text(abl_type_write_call_types, get(), function_type, variadic.data(), variadic.size());
    }

    std::string accessors(const std::vector<Type> &record_types) const {
        return detail::text(abl_context_write_accessors, get(), record_types.data(), record_types.size());
    }

    /// `flags` are ABL_GLUE_ constants.
    std::string glue(const std::vector<const char *> &function_names, uint32_t flags) const {
        return detail::text(abl_context_write_glue, get(), function_names.data(), function_names.size(), flags);
    }

private:
    template <class Function, class... Arguments> Type make(Function maker, Arguments... arguments) {
        return detail::output<Type>(maker, get(), arguments...);
    }

    uint32_t count(abl_status (*counter)(const abl_context *, uint32_t *, abl_error **)) const {
        return detail::output<uint32_t>(counter, get());
    }

    /// Every kind of type has a count, so one of the wrong kind would otherwise pass for an empty list.
    uint32_t count_in(Type type, uint32_t kind, const char *what) const {
        const abl_type_info found = info(type);
        if (found.kind != kind) throw Error(ABL_STATUS_INVALID, '`' + name(type) + "` is not " + what);
        return static_cast<uint32_t>(found.count);
    }

    static Range<CoverItem> items(const std::shared_ptr<abl_cover> &list) {
        return {abl_cover_get_count(list.get()), [list](uint32_t index) {
                    CoverItem item{sized<abl_cover_item>(), sized<abl_access>()};
                    check(abl_cover_get_item, list.get(), index, &item, &*item.access);
                    if (item.kind != ABL_COVER_MEMBER) item.access.reset();
                    return item;
                }};
    }

    static Range<abl_row> items(const std::shared_ptr<abl_rows> &list) {
        return detail::range<abl_row>(abl_rows_get_count(list.get()), abl_rows_get_row, list);
    }

    Owned<abl_context, abl_context_free> handle_;
};

} // namespace abl

#endif
