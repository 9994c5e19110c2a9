// Part of abilayout.hpp: C++ classes, references, pointers to members and methods.

#ifndef ABILAYOUT_CLASS_HPP
#define ABILAYOUT_CLASS_HPP

#include "abilayout_context.hpp"

#include <vector>

namespace abl {

/// What a class itself declares, besides its fields. It copies no signature.
struct ClassSpec {
    /// Its flags and its special members. define_class fills in the pointers.
    abl_class_spec traits = sized<abl_class_spec>();
    abl_record_spec attributes = sized<abl_record_spec>();
    std::vector<abl_base_spec> bases;
    std::vector<abl_virtual_function> virtual_functions;

    /// `flags` may be ABL_BASE_VIRTUAL.
    ClassSpec &base(Type base_class, uint32_t flags = 0) {
        abl_base_spec &added = bases.emplace_back(sized<abl_base_spec>());
        added.base_class = base_class;
        added.flags = flags;
        return *this;
    }

    /// `flags` may be ABL_VIRTUAL_PURE.
    ClassSpec &virtual_function(const char *signature, uint32_t flags = 0) {
        abl_virtual_function &added = virtual_functions.emplace_back(sized<abl_virtual_function>());
        added.signature = signature;
        added.flags = flags;
        return *this;
    }

    /// As the C API takes it. That points into this.
    abl_class_spec resolve() const {
        abl_class_spec spec = traits;
        spec.attributes = &attributes;
        spec.bases = bases.data();
        spec.base_count = bases.size();
        spec.virtual_functions = virtual_functions.data();
        spec.virtual_function_count = virtual_functions.size();
        return spec;
    }
};

/// As Context::define, by C++'s rules.
inline Type define_class(Context &context, const char *tag, const ClassSpec &spec,
                         const std::vector<abl_field_spec> &members, uint32_t kind = ABL_KIND_STRUCT) {
    const abl_class_spec plain = spec.resolve();
    return detail::output<Type>(abl_class_make, context.get(), kind, tag, &plain, members.data(), members.size());
}

/// As Context::complete, by C++'s rules.
inline void complete_class(Context &context, Type record_type, const ClassSpec &spec,
                           const std::vector<abl_field_spec> &members) {
    const abl_class_spec plain = spec.resolve();
    check(abl_class_define, context.get(), record_type, &plain, members.data(), members.size());
}

inline Type reference(Context &context, Type referent, uint32_t traits = ABL_TRAIT_LVALUE_REFERENCE) {
    return detail::output<Type>(abl_type_make_reference, context.get(), referent, traits);
}

inline Type member_pointer(Context &context, Type class_type, Type member_type,
                           uint32_t inheritance = ABL_INHERITANCE_OF_CLASS) {
    return detail::output<Type>(abl_type_make_member_pointer, context.get(), class_type, member_type, inheritance);
}

inline abl_member_pointer_info member_pointer_info(const Context &context, Type type) {
    return detail::output<abl_member_pointer_info>(abl_type_get_member_pointer, context.get(), type);
}

/// A function type with `this` before the parameters of `function_type`.
inline Type method(Context &context, Type class_type, Type function_type) {
    return detail::output<Type>(abl_type_make_method, context.get(), class_type, function_type);
}

/// What a class has besides a record's parts. It borrows its context.
class Class : public abl_class_info {
public:
    Class(const Context &context, Type type)
        : abl_class_info(detail::output<abl_class_info>(abl_class_get_info, context.get(), type)),
          context_(context.get()) {}
    Class(Context &&, Type) = delete;

    Range<abl_base_info> bases() const {
        return detail::range<abl_base_info>(base_count, abl_class_get_base, context_, class_type);
    }

    Range<abl_base_info> virtual_bases() const {
        return detail::range<abl_base_info>(virtual_base_count, abl_class_get_virtual_base, context_, class_type);
    }

    Range<abl_virtual_function> virtual_functions() const {
        return detail::range<abl_virtual_function>(virtual_function_count, abl_class_get_virtual_function, context_,
                                                   class_type);
    }

private:
    const abl_context *context_;
};

} // namespace abl

#endif
