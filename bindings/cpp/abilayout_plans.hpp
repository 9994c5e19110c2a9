// Part of abilayout.hpp: LLVM types, and how values cross a call.

#ifndef ABILAYOUT_PLANS_HPP
#define ABILAYOUT_PLANS_HPP

#include "abilayout_context.hpp"

namespace abl {

// Each class here is an immutable value. Its copies and its ranges share one handle, which holds their strings, and none
// needs the context afterwards.

/// An LLVM type: a tree of nodes.
class LlvmType {
public:
    /// Takes over a handle.
    explicit LlvmType(abl_llvm_type *handle) : handle_(handle, abl_llvm_type_free) {}

    /// The type that holds a value in memory. For a record that is its name.
    LlvmType(const Context &context, Type type)
        : LlvmType(detail::output<abl_llvm_type *>(abl_llvm_type_new, context.get(), type)) {}

    /// The body of a record's named struct.
    static LlvmType body(const Context &context, Type record_type) {
        return LlvmType(detail::output<abl_llvm_type *>(abl_llvm_type_new_body, context.get(), record_type));
    }

    const abl_llvm_type *get() const noexcept { return handle_.get(); }
    std::string spelling() const { return abl_llvm_type_get_spelling(get()); }
    abl_llvm_node root() const { return node(0); }
    abl_llvm_node node(uint32_t index) const { return detail::output<abl_llvm_node>(abl_llvm_type_get_node, get(), index); }

    Range<abl_llvm_node> children(const abl_llvm_node &parent) const {
        return {parent.child_count,
                [self = *this, first = parent.first_child](uint32_t index) { return self.node(first + index); }};
    }

private:
    std::shared_ptr<abl_llvm_type> handle_;
};

/// One IR value, and the bytes of the object that it carries.
struct Piece : abl_call_piece {
    LlvmType llvm_type;
};

/// An attribute on a call. `sret` and `byval` have a type.
struct Attribute : abl_call_attribute {
    std::string name;
    std::optional<LlvmType> llvm_type;
};

namespace detail {

template <class Function, class... Arguments> Attribute attribute(Function function, Arguments... arguments) {
    Attribute found{sized<abl_call_attribute>(), {}, {}};
    abl_text *name = nullptr;
    abl_llvm_type *type = nullptr;
    check(function, arguments..., &found, &name, &type);
    Owned<abl_text, abl_text_free> owned(name);
    if (type) found.llvm_type.emplace(type);
    found.name = take(owned.release());
    return found;
}

} // namespace detail

/// How a function, or one call of a variadic function, is written in LLVM.
/// A position is 0 for the result and counts the arguments from 1.
class CallPlan {
public:
    CallPlan(const Context &context, Type function_type, const std::vector<Type> &variadic = {})
        : handle_(detail::shared(abl_call_plan_free, abl_call_plan_new, context.get(), function_type, variadic.data(),
                                 variadic.size())) {}

    const abl_call_plan *get() const noexcept { return handle_.get(); }
    abl_call_info info() const { return detail::output<abl_call_info>(abl_call_plan_get_info, get()); }

    /// By position.
    Range<abl_call_value> values() const {
        return detail::range<abl_call_value>(1 + info().argument_count, abl_call_plan_get_value, handle_);
    }

    Range<Piece> pieces(uint32_t position) const {
        return {values()[position].piece_count, [plan = handle_, position](uint32_t index) {
                    auto piece = sized<abl_call_piece>();
                    auto *type = detail::output<abl_llvm_type *>(abl_call_plan_get_piece, plan.get(), position, index, &piece);
                    return Piece{piece, LlvmType(type)};
                }};
    }

    /// The types of the IR result and the IR arguments.
    Range<LlvmType> llvm_types() const {
        return {1 + info().llvm_argument_count, [plan = handle_](uint32_t position) {
                    return LlvmType(detail::output<abl_llvm_type *>(abl_call_plan_get_llvm_type, plan.get(), position));
                }};
    }

    Range<Attribute> attributes() const {
        return {info().attribute_count, [plan = handle_](uint32_t index) {
                    return detail::attribute(abl_call_plan_get_attribute, plan.get(), index);
                }};
    }

    std::string declaration(const char *symbol) const { return detail::text(abl_call_plan_get_declaration, get(), symbol); }

    std::string definition_head(const char *symbol) const {
        return detail::text(abl_call_plan_get_definition_head, get(), symbol);
    }

private:
    std::shared_ptr<abl_call_plan> handle_;
};

/// Which register or stack slot each value is in. Positions are as in CallPlan.
class Placement {
public:
    Placement(const Context &context, Type function_type, const std::vector<Type> &variadic = {})
        : handle_(detail::shared(abl_placement_free, abl_placement_new, context.get(), function_type, variadic.data(),
                                 variadic.size())) {}

    const abl_placement *get() const noexcept { return handle_.get(); }
    abl_placement_info info() const { return detail::output<abl_placement_info>(abl_placement_get_info, get()); }

    Range<abl_placement_value> values() const {
        return detail::range<abl_placement_value>(1 + info().argument_count, abl_placement_get_value, handle_);
    }

    Range<abl_location> locations(uint32_t position) const {
        const uint32_t count = values()[position].location_count;
        return detail::range<abl_location>(count, abl_placement_get_location, handle_, position);
    }

private:
    std::shared_ptr<abl_placement> handle_;
};

/// How `va_arg` fetches a value of one type.
class VaArgPlan {
public:
    VaArgPlan(const Context &context, Type type, uint32_t convention = ABL_CONVENTION_C)
        : handle_(detail::shared(abl_va_arg_plan_free, abl_va_arg_plan_new, context.get(), type, convention)) {}

    const abl_va_arg_plan *get() const noexcept { return handle_.get(); }
    abl_va_arg_info info() const { return detail::output<abl_va_arg_info>(abl_va_arg_plan_get_info, get()); }

    Range<abl_va_arg_registers> register_classes() const {
        return detail::range<abl_va_arg_registers>(info().register_class_count, abl_va_arg_plan_get_registers, handle_);
    }

    Range<abl_va_arg_part> register_parts(uint32_t register_class) const {
        return parts(register_classes()[register_class].part_count, register_class);
    }

    Range<abl_va_arg_part> stack_parts() const { return parts(info().stack_part_count, info().register_class_count); }

private:
    Range<abl_va_arg_part> parts(uint32_t count, uint32_t source) const {
        return detail::range<abl_va_arg_part>(count, abl_va_arg_plan_get_part, handle_, source);
    }

    std::shared_ptr<abl_va_arg_plan> handle_;
};

} // namespace abl

#endif
