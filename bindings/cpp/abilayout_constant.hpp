// Part of abilayout.hpp: a header's constants and macros.

#ifndef ABILAYOUT_CONSTANT_HPP
#define ABILAYOUT_CONSTANT_HPP

#include "abilayout_values.hpp"

namespace abl {

/// The type and the value of a constant. It is cheap to copy, and outlives its context.
class Constant {
public:
    /// Takes over a handle.
    explicit Constant(abl_constant *handle)
        : handle_(handle, abl_constant_free), info_(detail::output<abl_constant_info>(abl_constant_get_info, get())) {}

    const abl_constant *get() const noexcept { return handle_.get(); }
    const abl_constant_info &info() const noexcept { return info_; }
    Type type() const noexcept { return info_.value_type; }

    /// The object as the target stores it, for read_integer and its kin. It lives as long as the constant.
    std::string_view bytes() const noexcept { return {static_cast<const char *>(info_.data), info_.data_bytes}; }

    /// The value of an integer, or of a pointer that was made from one.
    Integer integer() const {
        require(info_.value_kind < ABL_VALUE_AGGREGATE && info_.relocation_count == 0, "an integer");
        return {info_.value_low, info_.value_high};
    }

    /// The nearest `double` to a floating-point value.
    double floating() const {
        require(info_.value_kind > ABL_VALUE_AGGREGATE, "a floating-point value");
        return detail::bit_cast<double>(info_.binary64);
    }

    /// The bytes of a string, or of one whose start it points to, without the final zero.
    std::string string() const {
        require(info_.code_unit_bytes != 0, "a string");
        if (info_.relocation_count != 0) return literal(0).string();
        return std::string(bytes().substr(0, static_cast<size_t>(info_.string_length * info_.code_unit_bytes)));
    }

    /// The addresses in it, which only a linker knows.
    Range<abl_relocation_info> relocations() const {
        return detail::range<abl_relocation_info>(info_.relocation_count, abl_constant_get_relocation, handle_);
    }

    /// The string or the compound literal that a relocation without a name points into.
    Constant literal(uint32_t relocation) const {
        return Constant(detail::output<abl_constant *>(abl_constant_get_literal, get(), relocation));
    }

private:
    void require(bool holds, const char *what) const {
        if (!holds) throw Error(ABL_STATUS_INVALID, std::string("the constant is not ") + what);
    }

    std::shared_ptr<abl_constant> handle_;
    abl_constant_info info_;
};

/// A macro, as it stands at the end of the text. Its strings live as long as it or a copy does.
class Macro : public abl_macro_info {
public:
    /// Takes over a handle.
    explicit Macro(abl_macro *handle) : abl_macro_info(sized<abl_macro_info>()), handle_(handle, abl_macro_free) {
        check(abl_macro_get_info, handle, this);
    }

private:
    std::shared_ptr<abl_macro> handle_;
};

} // namespace abl

#endif
