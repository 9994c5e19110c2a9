// Part of abilayout.hpp: a target and its types.

#ifndef ABILAYOUT_CONTEXT_HPP
#define ABILAYOUT_CONTEXT_HPP

#include "abilayout_core.hpp"

#include <string_view>
#include <vector>

namespace abl {

/// A member for Context::define. Its name must live until then.
inline abl_field_spec field(const char *name, Type type) {
    auto spec = sized<abl_field_spec>();
    spec.name = name;
    spec.field_type = type;
    return spec;
}

inline abl_field_spec bit_field(const char *name, Type type, uint64_t width_bits) {
    auto spec = field(name, type);
    spec.width_bits = width_bits;
    spec.flags = ABL_FIELD_BIT_FIELD;
    return spec;
}

/// A member of an object of type `root`, by a path such as "a.b[3].c", which must live as long as the place.
inline abl_place place(Type root, const char *path) {
    auto found = sized<abl_place>();
    found.root_type = root;
    found.path = path;
    return found;
}

/// One target and its types.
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

    abl_context *get() noexcept { return handle_.get(); }
    const abl_context *get() const noexcept { return handle_.get(); }
    abl_target_info target() const { return detail::output<abl_target_info>(abl_context_get_target, get()); }

    void parse_c(std::string_view source, const char *file_name = nullptr) {
        check(abl_context_parse_c, get(), source.empty() ? "" : source.data(), source.size(), file_name);
    }

    void parse_json(std::string_view source, const char *file_name = nullptr) {
        check(abl_context_parse_json, get(), source.empty() ? "" : source.data(), source.size(), file_name);
    }

    /// Lays out an ABL_KIND_STRUCT or an ABL_KIND_UNION by C's rules. `flags` are ABL_RECORD_ constants.
    /// It completes the record that has this tag, if there is one, so a member can point to it.
    Type define(uint32_t kind, const char *tag, const std::vector<abl_field_spec> &fields, uint32_t flags = 0) {
        auto spec = sized<abl_record_spec>();
        spec.flags = flags;
        const Type record = declare(kind, tag);
        check(abl_record_define, get(), record, &spec, fields.data(), fields.size());
        return record;
    }

    /// Defines a record whose fields stand where the caller says.
    Type define(uint32_t kind, const char *tag, const abl_explicit_record &spec,
                const std::vector<abl_explicit_field> &fields) {
        const Type record = declare(kind, tag);
        check(abl_record_define_explicit, get(), record, &spec, fields.data(), fields.size());
        return record;
    }

    /// Any type by its name in C, such as "struct point *[4]" or "int (double)".
    Type type(const char *name) { return detail::output<Type>(abl_type_parse, get(), name); }

    /// The type of a declared function.
    Type function(const char *name) const {
        return detail::output<abl_function_info>(abl_function_find, get(), name).function_type;
    }

    abl_type_info info(Type type) const { return detail::output<abl_type_info>(abl_type_get_info, get(), type); }
    std::string name(Type type) const { return detail::text(abl_type_get_name, get(), type); }
    std::string json() const { return detail::text(abl_context_write_json, get()); }

    /// How to reach a place in memory.
    abl_access access(const abl_place &place) const {
        auto plan = sized<abl_access>();
        check(abl_place_find, get(), &place, nullptr, &plan, nullptr, size_t{0});
        return plan;
    }

private:
    Type declare(uint32_t kind, const char *tag) {
        if (tag && (kind == ABL_KIND_STRUCT || kind == ABL_KIND_UNION)) {
            const std::string spelling = std::string(kind == ABL_KIND_UNION ? "union " : "struct ") + tag;
            Type found = ABL_TYPE_NONE;
            if (abl_type_find(get(), spelling.c_str(), &found, nullptr) == ABL_STATUS_OK) return found;
        }
        return detail::output<Type>(abl_record_declare, get(), kind, tag);
    }

    Owned<abl_context, abl_context_free> handle_;
};

} // namespace abl

#endif
