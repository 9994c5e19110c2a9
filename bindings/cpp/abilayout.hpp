// abilayout for C++17: handles that free themselves, and errors as exceptions. It needs no LLVM header or library.
//
// abilayout.h is the reference for what each call does. Whatever has no method here is reached through get() and
// check(). Source that uses this header keeps compiling with later releases, unless it names abl::detail.

#ifndef ABILAYOUT_HPP
#define ABILAYOUT_HPP

#include <abilayout.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// What LLVM-C's handles point to.
struct LLVMOpaqueBuilder;
struct LLVMOpaqueContext;
struct LLVMOpaqueModule;
struct LLVMOpaqueType;
struct LLVMOpaqueValue;

namespace abl {

using Type = abl_type;
/// An LLVMValueRef.
using Value = LLVMOpaqueValue *;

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

/// The functions of one LLVM.
class Llvm {
public:
    /// The LLVM in a shared library, or by default the one that this process has.
    explicit Llvm(const char *library_path = nullptr)
        : handle_(detail::output<abl_llvm *>(abl_llvm_new, library_path)) {}

    /// A statically linked LLVM. abilayout_llvm_functions.def lists what `lookup` is asked for. It must not throw.
    Llvm(abl_symbol_lookup lookup, void *user_data)
        : handle_(detail::output<abl_llvm *>(abl_llvm_new_with_lookup, lookup, user_data)) {}

    const abl_llvm *get() const noexcept { return handle_.get(); }
    uint32_t version() const noexcept { return abl_llvm_get_version(get()); }

    /// Gives a module the target's triple, data layout and flags, and each function that it has by now its attributes.
    void configure(const Context &context, LLVMOpaqueModule *module) const {
        check(abl_llvm_configure_module, get(), context.get(), module);
    }

    /// Lowers a module of naive IR, and configures it. Look its functions up again afterwards.
    void rewrite(Context &context, LLVMOpaqueModule *module) const {
        check(abl_llvm_rewrite_module, get(), context.get(), module);
    }

private:
    Owned<abl_llvm, abl_llvm_free> handle_;
};

/// Where an object is. An alignment of 0 is that of the object's type, or 1 if that was only inferred.
///
/// No Value converts to one. To pass a `char *`, store it in a variable and give that variable's address.
struct Address {
    Address() = default;
    explicit Address(Value to, uint64_t align = 0, bool is_volatile_ = false)
        : pointer(to), align_bytes(align), is_volatile(is_volatile_) {}

    Value pointer = nullptr;
    uint64_t align_bytes = 0;
    bool is_volatile = false;
};

/// A function's result and parameters, as objects that it may change.
struct Frame {
    Type function_type;
    /// Its pointer is null for `void`.
    Address result;
    std::vector<Address> parameters;
    Value first_ir_argument;
};

/// Runs the emitters at the insertion point of an LLVMBuilderRef. It borrows all that it is made from.
class Builder {
public:
    Builder(const Llvm &llvm, const Context &context, LLVMOpaqueContext *llvm_context, LLVMOpaqueBuilder *builder)
        : llvm_(llvm.get()), context_(context.get()), llvm_context_(llvm_context), builder_(builder) {}

    LLVMOpaqueType *type(Type type) const {
        return static_cast<LLVMOpaqueType *>(
            detail::output<void *>(abl_llvm_get_type, llvm_, context_, llvm_context_, type));
    }

    /// A function with the target's signature for a C function type, to call or to give a body.
    Value declare(LLVMOpaqueModule *module, const char *symbol, Type function_type) const {
        void *function =
            detail::output<void *>(abl_llvm_declare_function, llvm_, context_, module, symbol, function_type);
        return static_cast<Value>(function);
    }

    /// `indices` has a value for each `[]` in the place's path.
    Value load(const abl_place &place, Address object, const std::vector<Value> &indices = {}) const {
        Step step(*this);
        return step.build({step.at<abl_operand>(abl_emit_load, place, object, indices)})[0];
    }

    void store(const abl_place &place, Address object, Value value, const std::vector<Value> &indices = {}) const {
        Step step(*this);
        step.at(abl_emit_store, place, object, indices, step.input(value));
        step.build({});
    }

    Address address(const abl_place &place, Address object, const std::vector<Value> &indices = {}) const {
        Step step(*this);
        return step.build_address(step.at<abl_address>(abl_emit_address, place, object, indices));
    }

    void copy(Type type, Address to, Address from) const {
        Step step(*this);
        const abl_address source = step.memory(from);
        step.at(abl_emit_copy_to, place(type, ""), to, {}, &source);
        step.build({});
    }

    /// An initializer's `symbol` is an index into `symbols`.
    Value constant(Type type, const std::vector<abl_initializer> &values,
                   const std::vector<Value> &symbols = {}) const {
        Step step(*this);
        step.inputs(symbols);
        const auto made =
            detail::output<abl_operand>(abl_emit_constant, context_, step.get(), type, values.data(), values.size());
        return step.build({made})[0];
    }

    /// Returns a temporary that holds the result. The last arguments are for `...`, with the types `variadic`.
    Address call(Type function_type, Value callee, const std::vector<Address> &arguments,
                 const std::vector<Type> &variadic = {}) const {
        Step step(*this);
        std::vector<abl_address> objects;
        for (const Address &argument : arguments) objects.push_back(step.memory(argument));
        auto returned = sized<abl_address>();
        auto site = sized<abl_call_site>();
        site.function_type = function_type;
        site.callee = step.input(callee);
        site.arguments = objects.data();
        site.argument_count = objects.size();
        site.variadic_types = variadic.data();
        site.variadic_count = variadic.size();
        site.returned = &returned;
        check(abl_emit_call, context_, step.get(), &site);
        return step.build_address(returned);
    }

    /// Begins a function's body, given all its IR arguments.
    Frame prologue(Type function_type, const std::vector<Value> &ir_arguments) const {
        Step step(*this);
        const std::vector<abl_operand> given = step.inputs(ir_arguments);
        const auto info = detail::output<abl_type_info>(abl_type_get_info, context_, function_type);
        std::vector<abl_operand> pointers(1 + info.count);
        check(abl_emit_prologue, context_, step.get(), function_type, given.data(), given.size(), pointers.data(),
              pointers.size());
        const bool has_result = pointers[0] != ABL_INDEX_NONE;
        const std::vector<Value> objects = step.build({pointers.begin() + !has_result, pointers.end()});
        return {function_type, Address(has_result ? objects[0] : nullptr),
                std::vector<Address>(objects.begin() + has_result, objects.end()),
                ir_arguments.empty() ? nullptr : ir_arguments[0]};
    }

    /// Returns an object, which may be the frame's `result`. This ends the block.
    void ret(const Frame &frame, Address object = {}) const {
        Step step(*this);
        const abl_operand first = frame.first_ir_argument ? step.input(frame.first_ir_argument) : ABL_INDEX_NONE;
        const abl_address source = object.pointer ? step.memory(object) : abl_address{};
        check(abl_emit_return, context_, step.get(), frame.function_type, first, object.pointer ? &source : nullptr);
        step.build({});
    }

    /// C's va_arg, on the va_list object at `list`.
    Address next_argument(Type type, Address list, uint32_t convention = ABL_CONVENTION_C) const {
        Step step(*this);
        const abl_address from = step.memory(list);
        return step.build_address(
            detail::output<abl_address>(abl_emit_va_arg, context_, step.get(), type, convention, &from));
    }

private:
    /// A fragment for one emitter, with the values that its inputs stand for.
    class Step {
    public:
        explicit Step(const Builder &owner)
            : owner_(owner), handle_(detail::output<abl_fragment *>(abl_fragment_new, nullptr)) {}

        abl_fragment *get() const noexcept { return handle_.get(); }

        abl_operand input(Value value) {
            values_.push_back(value);
            return detail::output<abl_operand>(abl_fragment_add_input, get(), nullptr);
        }

        std::vector<abl_operand> inputs(const std::vector<Value> &values) {
            std::vector<abl_operand> operands;
            for (Value value : values) operands.push_back(input(value));
            return operands;
        }

        /// The emitters skip a copy from an operand to itself, so a pointer that is the first input stays that one.
        abl_address memory(Address object) {
            auto address = sized<abl_address>();
            address.pointer = !values_.empty() && values_[0] == object.pointer ? 0 : input(object.pointer);
            address.align_bytes = object.align_bytes;
            address.is_volatile = object.is_volatile;
            return address;
        }

        /// Runs an emitter that works on a place, and returns its output, if it has one.
        template <class Output = void, class Emitter, class... Rest>
        Output at(Emitter emit, const abl_place &place, Address object, const std::vector<Value> &indices,
                  Rest... rest) {
            const abl_address base = memory(object);
            const std::vector<abl_operand> given = inputs(indices);
            if constexpr (std::is_void_v<Output>)
                check(emit, owner_.context_, get(), &place, &base, given.data(), given.size(), rest...);
            else
                return detail::output<Output>(emit, owner_.context_, get(), &place, &base, given.data(), given.size());
        }

        std::vector<Value> build(const std::vector<abl_operand> &wanted) const {
            std::vector<void *> built(wanted.size());
            check(abl_llvm_build_fragment, owner_.llvm_, owner_.context_, owner_.llvm_context_, owner_.builder_, get(),
                  values_.data(), values_.size(), wanted.data(), built.data(), built.size());
            std::vector<Value> values;
            for (void *value : built) values.push_back(static_cast<Value>(value));
            return values;
        }

        Address build_address(const abl_address &address) const {
            if (address.pointer != ABL_INDEX_NONE)
                return Address(build({address.pointer})[0], address.align_bytes, address.is_volatile != 0);
            build({});
            return {};
        }

    private:
        const Builder &owner_;
        Owned<abl_fragment, abl_fragment_free> handle_;
        std::vector<void *> values_;
    };

    const abl_llvm *llvm_;
    const abl_context *context_;
    LLVMOpaqueContext *llvm_context_;
    LLVMOpaqueBuilder *builder_;
};

} // namespace abl

#endif
