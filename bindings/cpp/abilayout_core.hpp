// Part of abilayout.hpp: errors as exceptions, and handles that free themselves.

#ifndef ABILAYOUT_CORE_HPP
#define ABILAYOUT_CORE_HPP

#include <abilayout.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace abl {

using Type = abl_type;

/// What every failure throws. what() has the position, if there is one, and the message.
class Error : public std::runtime_error {
public:
    Error(abl_status status, const std::string &message) : std::runtime_error(message), status_(status) {}

    /// An ABL_STATUS_ constant.
    abl_status status() const noexcept { return status_; }

private:
    abl_status status_;
};

/// One of the C API's structs, with every field at its default.
template <class Struct> Struct sized() {
    Struct value{};
    value.struct_size = sizeof value;
    return value;
}

namespace detail {

template <auto Free> struct Deleter {
    template <class Handle> void operator()(Handle *handle) const noexcept { Free(handle); }
};

} // namespace detail

/// Owns any handle of the C API, such as Owned<abl_cover, abl_cover_free>.
template <class Handle, auto Free> using Owned = std::unique_ptr<Handle, detail::Deleter<Free>>;

/// Calls a function of the C API with all but its last argument, and throws its error.
template <class Function, class... Arguments> void check(Function function, Arguments... arguments) {
    abl_error *raw = nullptr;
    const abl_status status = function(arguments..., &raw);
    if (status == ABL_STATUS_OK) return;
    const Owned<abl_error, abl_error_free> error(raw);
    auto at = sized<abl_position>();
    std::string place;
    if (abl_error_get_position(raw, &at) == ABL_STATUS_OK && at.line != 0)
        place = std::string(at.file_name) + ':' + std::to_string(at.line) + ':' + std::to_string(at.column) + ": ";
    throw Error(status, place + abl_error_get_message(raw));
}

namespace detail {

/// As check, for a function whose last argument but one is its output.
template <class Output, class Function, class... Arguments> Output output(Function function, Arguments... arguments) {
    Output value{};
    if constexpr (std::is_class_v<Output>) value = sized<Output>();
    check(function, arguments..., &value);
    return value;
}

/// As output, for a function that gives an abl_text.
template <class Function, class... Arguments> std::string text(Function function, Arguments... arguments) {
    const Owned<abl_text, abl_text_free> owned(output<abl_text *>(function, arguments...));
    return {abl_text_get_data(owned.get()), abl_text_get_length_bytes(owned.get())};
}

} // namespace detail

} // namespace abl

#endif
