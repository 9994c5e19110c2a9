// Part of abilayout.hpp: errors as exceptions, handles that free themselves, ranges and integers.

#ifndef ABILAYOUT_CORE_HPP
#define ABILAYOUT_CORE_HPP

#include <abilayout.h>

#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace abl {

using Type = abl_type;

/// One of the C API's structs, with every field at its default.
template <class Struct> Struct sized() {
    Struct value{};
    value.struct_size = sizeof value;
    return value;
}

/// The place of an error in an input text. Lines and columns count from 1.
struct Position {
    std::string file_name;
    uint32_t line;
    uint32_t column;
    std::string excerpt;
};

/// What every failure throws, and what a warning is. what() has the position, if there is one, and the message.
class Error : public std::runtime_error {
public:
    Error(abl_status status, const std::string &message) : std::runtime_error(message), status_(status) {}

    /// A copy of an error of the C API.
    explicit Error(const abl_error *error) : Error(error, position_of(error)) {}

    /// An ABL_STATUS_ constant.
    abl_status status() const noexcept { return status_; }

    /// Null if the error has no place in a text.
    const Position *position() const noexcept { return position_.get(); }

private:
    Error(const abl_error *error, std::shared_ptr<const Position> at)
        : std::runtime_error(prefix(at.get()) + abl_error_get_message(error)), status_(abl_error_get_status(error)),
          position_(std::move(at)) {}

    static std::shared_ptr<const Position> position_of(const abl_error *error) {
        auto at = sized<abl_position>();
        if (abl_error_get_position(error, &at) != ABL_STATUS_OK || at.line == 0) return nullptr;
        return std::make_shared<const Position>(Position{at.file_name, at.line, at.column, at.excerpt});
    }

    static std::string prefix(const Position *at) {
        return at ? at->file_name + ':' + std::to_string(at->line) + ':' + std::to_string(at->column) + ": " : "";
    }

    abl_status status_;
    /// It is shared, because copying an exception must not throw.
    std::shared_ptr<const Position> position_;
};

namespace detail {

template <auto Free> struct Deleter {
    template <class Handle> void operator()(Handle *handle) const noexcept { Free(handle); }
};

} // namespace detail

/// Owns any handle of the C API, such as Owned<abl_cover, abl_cover_free>.
template <class Handle, auto Free> using Owned = std::unique_ptr<Handle, detail::Deleter<Free>>;

/// Calls a function of the C API with all but its last argument, and throws its error.
template <class Function, class... Arguments> void check(Function function, Arguments... arguments) {
    abl_error *error = nullptr;
    if (function(arguments..., &error) != ABL_STATUS_OK) throw Error(Owned<abl_error, abl_error_free>(error).get());
}

/// Keeps the first error of a run of C calls, for code that must not throw until later.
class FirstError {
public:
    FirstError() = default;
    FirstError(const FirstError &) = delete;
    FirstError &operator=(const FirstError &) = delete;
    ~FirstError() { abl_error_free(error_); }

    /// The last argument of each call.
    abl_error **get() noexcept { return abl_error_keep_first(&error_); }

    /// Throws the error if there is one, and begins a new run.
    void check() {
        if (error_) throw Error(Owned<abl_error, abl_error_free>(std::exchange(error_, nullptr)).get());
    }

private:
    abl_error *error_ = nullptr;
};

/// A list of the library's, whose items are fetched as they are asked for. An index past the end throws.
template <class Item> class Range {
public:
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Item;
        using difference_type = std::ptrdiff_t;
        using reference = Item;

        /// Holds an item while `->` reads a member of it.
        struct pointer {
            Item item;
            const Item *operator->() const noexcept { return &item; }
        };

        iterator() = default;
        iterator(const Range *range, size_t index) : range_(range), index_(index) {}

        Item operator*() const { return (*range_)[index_]; }
        pointer operator->() const { return {**this}; }
        iterator &operator++() noexcept { return ++index_, *this; }
        iterator operator++(int) noexcept { return {range_, index_++}; }
        bool operator==(const iterator &other) const noexcept { return index_ == other.index_; }
        bool operator!=(const iterator &other) const noexcept { return index_ != other.index_; }

    private:
        const Range *range_ = nullptr;
        size_t index_ = 0;
    };

    Range(uint32_t count, std::function<Item(uint32_t)> fetch) : count_(count), fetch_(std::move(fetch)) {}

    size_t size() const noexcept { return count_; }
    bool empty() const noexcept { return count_ == 0; }
    iterator begin() const noexcept { return {this, 0}; }
    iterator end() const noexcept { return {this, count_}; }

    Item operator[](size_t index) const {
        if (index < count_) return fetch_(static_cast<uint32_t>(index));
        throw Error(ABL_STATUS_OUT_OF_RANGE, "index " + std::to_string(index) + " is past the end of the list");
    }

private:
    uint32_t count_;
    std::function<Item(uint32_t)> fetch_;
};

/// A number in two's complement over 128 bits. Any integer or enumerator converts to one and keeps its sign, in braces too.
struct Integer {
    constexpr Integer() = default;
    constexpr Integer(uint64_t low_half, uint64_t high_half) : low(low_half), high(high_half) {}

    // `<<` takes every integer type and no floating one, where is_integral would miss `__int128`.
    template <class Number, class Promoted = std::enable_if_t<!std::is_class_v<Number>, decltype(Number{} << 0)>>
    constexpr Integer(Number number) : low(static_cast<uint64_t>(number)) {
        const Promoted promoted = number;
        // In three steps, none of which is as wide as an `int`.
        high = static_cast<uint64_t>(promoted >> 31 >> 31 >> 2);
    }

    constexpr bool operator==(const Integer &other) const { return low == other.low && high == other.high; }
    constexpr bool operator!=(const Integer &other) const { return !(*this == other); }

    /// The number as an integer type of up to 64 bits. It throws if that cannot hold it.
    template <class Number> Number as() const {
        const auto number = static_cast<Number>(low);
        if (Integer(number) != *this) throw Error(ABL_STATUS_OUT_OF_RANGE, "the value does not fit in that type");
        return number;
    }

    uint64_t low = 0;
    uint64_t high = 0;
};

namespace detail {

/// As check, for a function whose last argument but one is its output.
template <class Output, class Function, class... Arguments> Output output(Function function, Arguments... arguments) {
    Output value{};
    if constexpr (std::is_class_v<Output>) value = sized<Output>();
    check(function, arguments..., &value);
    return value;
}

/// Frees an abl_text, and returns its characters.
inline std::string take(abl_text *text) {
    const Owned<abl_text, abl_text_free> owned(text);
    return {abl_text_get_data(text), abl_text_get_length_bytes(text)};
}

inline std::optional<std::string> take_optional(abl_text *text) {
    return text ? std::optional(take(text)) : std::nullopt;
}

/// As output, for a function that gives an abl_text.
template <class Function, class... Arguments> std::string text(Function function, Arguments... arguments) {
    return take(output<abl_text *>(function, arguments...));
}

/// As output, for a function that gives a handle which ranges may outlive the first owner of.
template <class Handle, class Function, class... Arguments>
std::shared_ptr<Handle> shared(void (*free)(Handle *), Function function, Arguments... arguments) {
    return {output<Handle *>(function, arguments...), free};
}

template <class Handle> Handle *raw(Handle *handle) { return handle; }
template <class Handle> Handle *raw(const std::shared_ptr<Handle> &handle) { return handle.get(); }

/// The outputs of `function(handle, arguments..., index)`. `owner` is a pointer to the handle, and may share it.
template <class Item, class Owner, class Function, class... Arguments>
Range<Item> range(uint32_t count, Function function, Owner owner, Arguments... arguments) {
    return {count, [=](uint32_t index) { return output<Item>(function, raw(owner), arguments..., index); }};
}

} // namespace detail

inline const char *version() { return abl_library_get_version(); }

/// The supported triples.
inline Range<std::string> triples() {
    return {abl_target_get_count(), [](uint32_t index) { return detail::text(abl_target_get_triple, index); }};
}

} // namespace abl

#endif
