// Part of abilayout.hpp: what describes a record, a place or a constant, and the bytes of fields.

#ifndef ABILAYOUT_VALUES_HPP
#define ABILAYOUT_VALUES_HPP

#include "abilayout_core.hpp"

#include <cstring>
#include <vector>

namespace abl {

// Nothing in this file copies a name, a path or bytes, so each must live until its struct has been used.

/// A member for Context::define.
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

/// A record whose fields stand where the caller says. An alignment of 0 is inferred.
inline abl_explicit_record explicit_record(uint64_t size_bytes, uint64_t align_bytes,
                                           uint32_t byte_order = ABL_ORDER_NATIVE) {
    auto spec = sized<abl_explicit_record>();
    spec.size_bytes = size_bytes;
    spec.align_bytes = align_bytes;
    spec.byte_order = byte_order;
    return spec;
}

/// A member of such a record.
inline abl_explicit_field field_at(const char *name, Type type, uint64_t offset_bits, uint64_t size_bits,
                                   uint32_t variant = 0) {
    auto spec = sized<abl_explicit_field>();
    spec.name = name;
    spec.field_type = type;
    spec.offset_bits = offset_bits;
    spec.size_bits = size_bits;
    spec.variant = variant;
    return spec;
}

/// A constant of an enum, such as {"BELOW", -1}.
struct Enumerator {
    const char *name;
    Integer value;
};

/// A member of an object of type `root`, by a path such as "a.b[3].c".
inline abl_place place(Type root, const char *path) {
    auto found = sized<abl_place>();
    found.root_type = root;
    found.path = path;
    return found;
}

/// The same, by its bits.
inline abl_place place(Type root, uint64_t offset_bits, uint64_t size_bits) {
    auto found = place(root, nullptr);
    found.offset_bits = offset_bits;
    found.size_bits = size_bits;
    return found;
}

namespace detail {

template <class To, class From> To bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

} // namespace detail

/// The value of one place in a constant, such as {"level", -5} or {"weight", 0.5}.
struct Initializer : abl_initializer {
    Initializer(const abl_initializer &given) : abl_initializer(given) {}

    /// For a floating-point field it is converted, as in C.
    Initializer(const char *where, Integer value) : Initializer(ABL_INITIAL_NUMBER, where, value) {}

    template <class Number, std::enable_if_t<std::is_floating_point_v<Number>, int> = 0>
    Initializer(const char *where, Number value)
        : Initializer(ABL_INITIAL_FLOAT, where, detail::bit_cast<uint64_t>(static_cast<double>(value))) {
        static_assert(!std::is_same_v<Number, long double>, "a `long double` would be rounded: give its bytes");
    }

    static Initializer bytes(const char *where, std::string_view contents) {
        Initializer made(ABL_INITIAL_BYTES, where, {});
        made.data = contents.data();
        made.data_bytes = contents.size();
        return made;
    }

    /// The address of a symbol, plus some bytes.
    static Initializer address(const char *where, abl_operand of, int64_t offset_bytes = 0) {
        Initializer made(ABL_INITIAL_ADDRESS, where, offset_bytes);
        made.symbol = of;
        return made;
    }

private:
    Initializer(uint32_t initial_kind, const char *where, Integer value) : abl_initializer(sized<abl_initializer>()) {
        kind = initial_kind;
        path = where;
        low = value.low;
        high = value.high;
    }
};

namespace detail {

inline std::vector<abl_initializer> plain(const std::vector<Initializer> &values) {
    return std::vector<abl_initializer>(values.begin(), values.end());
}

} // namespace detail

// These follow an access plan in a buffer that holds the object.

inline Integer read_integer(const abl_access &plan, const void *buffer, size_t buffer_bytes) {
    Integer value;
    check(abl_access_read_integer, &plan, buffer, buffer_bytes, &value.low, &value.high);
    return value;
}

inline void write_integer(const abl_access &plan, void *buffer, size_t buffer_bytes, Integer value) {
    check(abl_access_write_integer, &plan, buffer, buffer_bytes, value.low, value.high);
}

inline double read_float(const abl_access &plan, const void *buffer, size_t buffer_bytes) {
    return detail::bit_cast<double>(detail::output<uint64_t>(abl_access_read_float, &plan, buffer, buffer_bytes));
}

inline void write_float(const abl_access &plan, void *buffer, size_t buffer_bytes, double value) {
    check(abl_access_write_float, &plan, buffer, buffer_bytes, detail::bit_cast<uint64_t>(value));
}

inline std::string read_bytes(const abl_access &plan, const void *buffer, size_t buffer_bytes) {
    // A field that is larger than the buffer is refused, and needs no room.
    const uint64_t size = plan.width_bits / 8 + (plan.width_bits % 8 != 0);
    std::string data(size <= buffer_bytes ? static_cast<size_t>(size) : 0, '\0');
    check(abl_access_read_bytes, &plan, buffer, buffer_bytes, data.data(), data.size());
    return data;
}

inline void write_bytes(const abl_access &plan, void *buffer, size_t buffer_bytes, std::string_view data) {
    check(abl_access_write_bytes, &plan, buffer, buffer_bytes, data.data(), data.size());
}

} // namespace abl

#endif
