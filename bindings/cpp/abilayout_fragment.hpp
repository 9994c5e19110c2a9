// Part of abilayout.hpp: the emitters without LLVM, for IR as text or for another builder.

#ifndef ABILAYOUT_FRAGMENT_HPP
#define ABILAYOUT_FRAGMENT_HPP

#include "abilayout_plans.hpp"

namespace abl {

/// A value of a fragment.
using Operand = abl_operand;

/// Memory that an emitter reads or writes. An alignment of 0 is that of the object's type, or 1 if that was only inferred.
inline abl_address memory(Operand pointer, uint64_t align_bytes = 0, bool is_volatile = false) {
    auto address = sized<abl_address>();
    address.pointer = pointer;
    address.align_bytes = align_bytes;
    address.is_volatile = is_volatile;
    return address;
}

/// Instructions and constants over values that the caller names. It borrows its context, and its ranges borrow it.
class Fragment {
public:
    using Operands = std::vector<Operand>;

    /// Its names begin with `prefix`, which must differ between the fragments of one function.
    explicit Fragment(const Context &context, const char *prefix = nullptr)
        : context_(context.get()), handle_(detail::output<abl_fragment *>(abl_fragment_new, prefix)) {}
    explicit Fragment(Context &&, const char * = nullptr) = delete;

    abl_fragment *get() noexcept { return handle_.get(); }
    const abl_fragment *get() const noexcept { return handle_.get(); }

    /// A value of the caller's, such as "%p", "@table" or "7".
    Operand input(const char *spelling = nullptr) {
        return detail::output<Operand>(abl_fragment_add_input, get(), spelling);
    }

    // Fields. `indices` has a value for each `[]` in the place's path.

    Operand load(const abl_place &place, const abl_address &base, const Operands &indices = {}) {
        return emit<Operand>(abl_emit_load, &place, &base, indices.data(), indices.size());
    }

    void store(const abl_place &place, const abl_address &base, Operand value, const Operands &indices = {}) {
        check(abl_emit_store, context_, get(), &place, &base, indices.data(), indices.size(), value);
    }

    abl_address address(const abl_place &place, const abl_address &base, const Operands &indices = {}) {
        return emit<abl_address>(abl_emit_address, &place, &base, indices.data(), indices.size());
    }

    /// Finds a virtual base at run time.
    abl_address virtual_base(Type class_type, Type base_class, const abl_address &object) {
        return emit<abl_address>(abl_emit_virtual_base, class_type, base_class, &object);
    }

    void copy_from(const abl_place &place, const abl_address &base, const abl_address &to, const Operands &indices = {}) {
        check(abl_emit_copy_from, context_, get(), &place, &base, indices.data(), indices.size(), &to);
    }

    void copy_to(const abl_place &place, const abl_address &base, const abl_address &from, const Operands &indices = {}) {
        check(abl_emit_copy_to, context_, get(), &place, &base, indices.data(), indices.size(), &from);
    }

    Operand extract(const abl_place &place, Operand whole, const Operands &indices = {}) {
        return emit<Operand>(abl_emit_extract, &place, whole, indices.data(), indices.size());
    }

    Operand insert(const abl_place &place, Operand whole, Operand value, const Operands &indices = {}) {
        return emit<Operand>(abl_emit_insert, &place, whole, indices.data(), indices.size(), value);
    }

    Operand constant(Type type, const std::vector<Initializer> &values) {
        const std::vector<abl_initializer> plain = detail::plain(values);
        return emit<Operand>(abl_emit_constant, type, plain.data(), plain.size());
    }

    // Calls. The last arguments are for `...`, with the types `variadic`.

    /// With SSA values. For `void` it returns ABL_INDEX_NONE. An `unwind_label` makes it an `invoke`.
    Operand call(Type function_type, Operand callee, const Operands &arguments, const std::vector<Type> &variadic = {},
                 const char *unwind_label = nullptr) {
        Operand returned = ABL_INDEX_NONE;
        abl_call_site site = call_site(function_type, callee, arguments.size(), variadic);
        site.argument_values = arguments.data();
        site.returned_value = &returned;
        site.unwind_label = unwind_label;
        call(site);
        return returned;
    }

    /// With objects in memory. It returns a temporary that holds the result.
    abl_address call_in_memory(Type function_type, Operand callee, const std::vector<abl_address> &arguments,
                               const std::vector<Type> &variadic = {}) {
        auto returned = sized<abl_address>();
        abl_call_site site = call_site(function_type, callee, arguments.size(), variadic);
        site.arguments = arguments.data();
        site.returned = &returned;
        call(site);
        return returned;
    }

    /// With any mixture of the two.
    void call(const abl_call_site &site) { check(abl_emit_call, context_, get(), &site); }

    /// Returns an SSA value for each named parameter.
    Operands prologue(Type function_type, const Operands &ir_arguments) {
        Operands values(parameter_count(function_type));
        check(abl_emit_prologue_values, context_, get(), function_type, ir_arguments.data(), ir_arguments.size(),
              values.data(), values.size());
        return values;
    }

    /// Returns where to build the result, and then each named parameter's address.
    Operands prologue_in_memory(Type function_type, const Operands &ir_arguments) {
        Operands pointers(1 + parameter_count(function_type));
        check(abl_emit_prologue, context_, get(), function_type, ir_arguments.data(), ir_arguments.size(),
              pointers.data(), pointers.size());
        return pointers;
    }

    /// Returns an SSA value, or nothing. This ends the block.
    void ret(Type function_type, const Operands &ir_arguments, Operand value = ABL_INDEX_NONE) {
        check(abl_emit_return_value, context_, get(), function_type, ir_arguments.data(), ir_arguments.size(), value);
    }

    /// Returns an object.
    void ret(Type function_type, const Operands &ir_arguments, const abl_address &object) {
        const size_t index = detail::result_argument(context_, function_type);
        const Operand first = index < ir_arguments.size() ? ir_arguments[index] : ABL_INDEX_NONE;
        check(abl_emit_return, context_, get(), function_type, first, &object);
    }

    /// C's va_arg, on the va_list object at `list`.
    abl_address next_argument(Type type, const abl_address &list, uint32_t convention = ABL_CONVENTION_C) {
        return emit<abl_address>(abl_emit_va_arg, type, convention, &list);
    }

    // What the last emitter built.

    /// Its call, or each load, store and `memcpy` that touches the object.
    Operands instructions() const {
        Operands found;
        for (uint32_t index = 0; abl_fragment_get_instruction(get(), index) != ABL_INDEX_NONE; ++index)
            found.push_back(abl_fragment_get_instruction(get(), index));
        return found;
    }

    /// `position` is ABL_CALL_POSITION_FUNCTION, 0 for the result, or the number of a C argument from 1.
    void add_attributes(uint32_t position, const char *ir) { check(abl_fragment_add_attributes, get(), position, ir); }
    void add_metadata(const char *attachment) { check(abl_fragment_add_metadata, get(), attachment); }

    // Printing.

    /// The text of an ABL_SECTION_.
    std::string write(uint32_t section) const { return detail::text(abl_fragment_write, get(), section); }

    std::string spelling(Operand value, bool with_type = false) const {
        return detail::text(abl_fragment_write_operand, get(), value, with_type);
    }

    // Walking.

    uint32_t block_count() const noexcept { return abl_fragment_get_block_count(get()); }

    Range<abl_operation> operations() const {
        return detail::range<abl_operation>(abl_fragment_get_operation_count(get()), abl_fragment_get_operation, get());
    }

    /// An operation's operands, then its blocks, then its indices.
    Range<uint32_t> items(uint32_t operation) const {
        const abl_operation found = operations()[operation];
        const uint32_t count = found.operand_count + found.block_count + found.index_count;
        return detail::range<uint32_t>(count, abl_fragment_get_item, get(), operation);
    }

    Range<Attribute> attributes(uint32_t operation) const {
        return {operations()[operation].attribute_count, [fragment = get(), operation](uint32_t index) {
                    return detail::attribute(abl_fragment_get_attribute, fragment, operation, index);
                }};
    }

    LlvmType allocated_type(uint32_t operation) const {
        return LlvmType(detail::output<abl_llvm_type *>(abl_fragment_get_allocated_type, get(), operation));
    }

    /// By their numbers.
    Range<abl_operand_info> operands() const {
        return detail::range<abl_operand_info>(abl_fragment_get_operand_count(get()), abl_fragment_get_operand, get());
    }

    Range<Operand> parts(Operand of_constant) const {
        return detail::range<Operand>(operands()[of_constant].part_count, abl_fragment_get_part, get(), of_constant);
    }

    LlvmType type(Operand value) const {
        return LlvmType(detail::output<abl_llvm_type *>(abl_fragment_get_operand_type, get(), value));
    }

private:
    template <class Output, class Emitter, class... Arguments> Output emit(Emitter emitter, Arguments... arguments) {
        return detail::output<Output>(emitter, context_, get(), arguments...);
    }

    static abl_call_site call_site(Type function_type, Operand callee, size_t count, const std::vector<Type> &variadic) {
        auto site = sized<abl_call_site>();
        site.function_type = function_type;
        site.callee = callee;
        site.argument_count = count;
        site.variadic_types = variadic.data();
        site.variadic_count = variadic.size();
        return site;
    }

    /// The emitter itself refuses a type that is no function.
    size_t parameter_count(Type function_type) const {
        const auto info = detail::output<abl_type_info>(abl_type_get_info, context_, function_type);
        return info.kind == ABL_KIND_FUNCTION ? static_cast<size_t>(info.count) : 0;
    }

    const abl_context *context_;
    Owned<abl_fragment, abl_fragment_free> handle_;
};

} // namespace abl

#endif
