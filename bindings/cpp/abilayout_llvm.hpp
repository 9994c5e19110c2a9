// Part of abilayout.hpp: the emitters at an LLVMBuilderRef, and the rewrite pass.

#ifndef ABILAYOUT_LLVM_HPP
#define ABILAYOUT_LLVM_HPP

#include "abilayout_context.hpp"

#include <memory>
#include <string>
#include <vector>

// What LLVM-C's handles point to.
struct LLVMOpaqueAttributeRef;
struct LLVMOpaqueBasicBlock;
struct LLVMOpaqueBuilder;
struct LLVMOpaqueContext;
struct LLVMOpaqueDIBuilder;
struct LLVMOpaqueMetadata;
struct LLVMOpaqueModule;
struct LLVMOpaqueType;
struct LLVMOpaqueValue;

namespace abl {

/// An LLVMValueRef.
using Value = LLVMOpaqueValue *;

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

/// Debug information and TBAA for a frontend that prints IR. It borrows the context.
class Metadata {
public:
    Metadata(const Context &context, uint32_t first_number)
        : handle_(detail::output<abl_metadata *>(abl_metadata_new, context.get(), first_number)) {}

    abl_metadata *get() const noexcept { return handle_.get(); }

    /// A reference such as "!7", or "null" for `void`.
    std::string debug_type(Type type) {
        const auto number = detail::output<uint32_t>(abl_metadata_add_debug_type, get(), type);
        return number == ABL_INDEX_NONE ? "null" : '!' + std::to_string(number);
    }

    /// A reference, or nothing for an access that may alias anything.
    std::string tbaa_tag(const abl_place &place) {
        const auto number = detail::output<uint32_t>(abl_metadata_add_tbaa_tag, get(), &place);
        return number == ABL_INDEX_NONE ? "" : '!' + std::to_string(number);
    }

    /// The lines that define all the nodes so far.
    std::string text() const { return detail::text(abl_metadata_write, get()); }

private:
    Owned<abl_metadata, abl_metadata_free> handle_;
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

/// The rest of what Builder::call_value may be told.
struct CallOptions {
    /// The types of the last arguments, which are for `...`.
    std::vector<Type> variadic;
    /// A block with a landing pad, which makes the call an `invoke`. The builder goes on in a new block.
    LLVMOpaqueBasicBlock *unwind = nullptr;
    /// For each argument that is an address, the alignment that it is known to have. None means their types'.
    std::vector<uint64_t> align_bytes;
    /// An object for the result, which the callee has no other way to reach.
    Address destination;
    /// The `alloca inalloca` of a call that builds a C++ class among its arguments.
    Value argument_memory = nullptr;
};

/// Runs the emitters at the insertion point of an LLVMBuilderRef. It borrows all that it is made from.
class Builder {
public:
    Builder(const Llvm &llvm, const Context &context, LLVMOpaqueContext *llvm_context, LLVMOpaqueBuilder *builder)
        : llvm_(llvm.get()), context_(context.get()), llvm_context_(llvm_context), builder_(builder),
          state_(std::make_shared<State>()) {
        state_->handle.reset(detail::output<abl_builder *>(abl_builder_new, llvm_, context_, llvm_context, builder));
    }

    abl_builder *get() const noexcept { return state_->handle.get(); }

    /// The last job's call, or its loads, stores and copies of the object, in order.
    const std::vector<Value> &instructions() const noexcept { return state_->instructions; }

    /// Adds an attribute to the call that call_value has just built. `position` is ABL_CALL_POSITION_FUNCTION, 0 for the
    /// result, or the number of a C argument from 1.
    void add_attribute(uint32_t position, LLVMOpaqueAttributeRef *attribute) const {
        if (instructions().empty() || instructions()[0] != abl_builder_get_instruction(get(), 0))
            throw Error(ABL_STATUS_INVALID, "the last job was not call_value");
        check(abl_builder_add_attribute, get(), position, attribute);
    }

    /// The type of a C type's SSA values, in which `_Bool` is `i1`.
    LLVMOpaqueType *value_type(Type type) const {
        return detail::output<abl_type_ref>(abl_builder_get_type, get(), type);
    }

    /// The DIType of any type, made through a builder that has a compile unit. It is null for `void`.
    LLVMOpaqueMetadata *debug_type(LLVMOpaqueDIBuilder *debug, Type type) const {
        return detail::output<abl_metadata_ref>(abl_builder_get_debug_type, get(), debug, type);
    }

    /// A copy whose loads and stores have `!tbaa` in clang's tree for C.
    Builder with_tbaa() const {
        Builder copy = *this;
        copy.access_flags_ |= ABL_ACCESS_TBAA;
        return copy;
    }

    /// That tag, for a load or a store of your own. It is null for an access that may alias anything.
    LLVMOpaqueMetadata *tbaa_tag(Type root, const char *path = "") const {
        return detail::output<abl_metadata_ref>(abl_builder_get_tbaa_tag, get(), root, path);
    }

    /// An `alloca` in the entry block, with the type's alignment.
    Address allocate(Type type) const { return Address(value(abl_builder_allocate, type)); }

    /// Begins the body of the function that the builder is in. `flags` are ABL_PROLOGUE_ constants.
    std::vector<Value> parameters(Type function_type, uint32_t flags = 0) const {
        std::vector<Value> values(detail::output<abl_type_info>(abl_type_get_info, context_, function_type).count);
        run(abl_builder_prologue, function_type, flags, values.data(), values.size());
        return values;
    }

    /// A call on SSA values. A record may instead be given by its address. The result is null for `void`.
    Value call_value(Type function_type, Value callee, const std::vector<Value> &arguments,
                     const CallOptions &options = {}) const {
        if (options.destination.is_volatile || (!options.align_bytes.empty() && options.align_bytes.size() != arguments.size()))
            throw Error(ABL_STATUS_INVALID, "the destination is volatile, or there is not one alignment for each argument");
        auto given = sized<abl_call_options>();
        given.variadic_types = options.variadic.data();
        given.variadic_count = options.variadic.size();
        given.unwind_block = options.unwind;
        given.argument_memory = options.argument_memory;
        given.argument_align_bytes = options.align_bytes.empty() ? nullptr : options.align_bytes.data();
        given.destination = options.destination.pointer;
        given.destination_align_bytes = options.destination.align_bytes;
        return value(abl_builder_call, function_type, callee, arguments.data(), arguments.size(), &given);
    }

    /// An object in which to build a record that ret_value will return, without a copy where the convention allows.
    Address allocate_result(Type function_type) const {
        return Address(value(abl_builder_allocate_result, function_type));
    }

    /// Returns an SSA value, a record by its address, or nothing. This ends the block.
    void ret_value(Type function_type, Value result = nullptr) const { run(abl_builder_return, function_type, result); }

    /// The argument that passes an object, such as a va_list: its value, or the address of an array.
    Value to_argument(Type type, Address object) const {
        if (object.align_bytes || object.is_volatile)
            throw Error(ABL_STATUS_INVALID, "the object is volatile or has an alignment of its own: use load");
        return value(abl_builder_to_argument, type, object.pointer);
    }

    /// The reverse: an object for a parameter that was declared with this type.
    Address to_object(Type type, Value parameter) const { return Address(value(abl_builder_to_object, type, parameter)); }

    /// C's va_start and va_end, on a va_list object.
    void start_list(Address list) const { run(abl_builder_va_start, list.pointer); }
    void end_list(Address list) const { run(abl_builder_va_end, list.pointer); }

    /// C's va_arg, as an SSA value.
    Value next_value(Type type, Address list, uint32_t convention = ABL_CONVENTION_C) const {
        return value(abl_builder_va_arg, type, convention, list.pointer);
    }

    /// A field of a record that is an SSA value.
    Value extract(const abl_place &place, Value whole, const std::vector<Value> &indices = {}) const {
        const Field field(place, Address(), indices);
        return value(abl_builder_extract, place.root_type, field.path(), whole, &field.options);
    }

    /// A copy of a record that is an SSA value, with one field changed.
    Value insert(const abl_place &place, Value whole, Value changed, const std::vector<Value> &indices = {}) const {
        const Field field(place, Address(), indices);
        return value(abl_builder_insert, place.root_type, field.path(), whole, &field.options, changed);
    }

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

    /// The global of one of the context's variables.
    Value declare_variable(LLVMOpaqueModule *module, const char *name) const {
        return static_cast<Value>(detail::output<void *>(abl_llvm_declare_variable, llvm_, context_, module, name));
    }

    /// `indices` has a value for each `[]` in the place's path.
    Value load(const abl_place &place, Address object, const std::vector<Value> &indices = {}) const {
        const Field field(place, object, indices, access_flags_);
        return value(abl_builder_load, place.root_type, field.path(), object.pointer, &field.options);
    }

    void store(const abl_place &place, Address object, Value stored, const std::vector<Value> &indices = {}) const {
        const Field field(place, object, indices, access_flags_);
        run(abl_builder_store, place.root_type, field.path(), object.pointer, &field.options, stored);
    }

    Address address(const abl_place &place, Address object, const std::vector<Value> &indices = {}) const {
        Step step(*this);
        return step.build_address(step.at<abl_address>(abl_emit_address, place, object, indices));
    }

    /// Finds a virtual base at run time.
    Address virtual_base(Type class_type, Type base_class, Address object) const {
        Step step(*this);
        const abl_address given = step.memory(object);
        return step.build_address(
            detail::output<abl_address>(abl_emit_virtual_base, context_, step.get(), class_type, base_class, &given));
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
        return detail::output<Value>(abl_builder_constant, get(), type, values.data(), values.size(), symbols.data(),
                                     symbols.size());
    }

    Value constant(Type type, const std::vector<Initializer> &values, const std::vector<Value> &symbols = {}) const {
        return constant(type, detail::plain(values), symbols);
    }

    /// In braces: {{"level", -5}, {"weight", 0.5}}.
    Value constant(Type type, std::initializer_list<Initializer> values, const std::vector<Value> &symbols = {}) const {
        return constant(type, detail::plain(values), symbols);
    }

    /// A global with that constant, and the alignment that C expects of it.
    Value define_variable(LLVMOpaqueModule *module, const char *symbol, Type type,
                          const std::vector<Initializer> &values = {}, const std::vector<Value> &symbols = {}) const {
        const std::vector<abl_initializer> plain = detail::plain(values);
        return detail::output<Value>(abl_builder_define_variable, get(), module, symbol, type, plain.data(), plain.size(),
                                     symbols.data(), symbols.size());
    }

    Value define_variable(LLVMOpaqueModule *module, const char *symbol, Type type,
                          std::initializer_list<Initializer> values, const std::vector<Value> &symbols = {}) const {
        return define_variable(module, symbol, type, std::vector<Initializer>(values), symbols);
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
                ir_arguments.empty() ? nullptr : ir_arguments[detail::result_argument(context_, function_type)]};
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
    /// What the copies of one builder share.
    struct State {
        Owned<abl_builder, abl_builder_free> handle;
        std::vector<Value> instructions;
    };

    /// A place as abl_builder's functions take it.
    struct Field {
        Field(const abl_place &place, Address object, const std::vector<Value> &indices, uint32_t flags = 0)
            : has_path(place.path) {
            if (has_path) text = place.path_length_bytes ? std::string(place.path, place.path_length_bytes) : place.path;
            options.align_bytes = object.align_bytes;
            options.offset_bits = place.offset_bits;
            options.size_bits = place.size_bits;
            options.flags = object.is_volatile ? flags | ABL_ACCESS_VOLATILE : flags;
            options.index_values = indices.data();
            options.index_count = indices.size();
        }

        const char *path() const noexcept { return has_path ? text.c_str() : nullptr; }

        bool has_path;
        std::string text;
        abl_access_options options = sized<abl_access_options>();
    };

    /// Calls one of abl_builder's functions, and keeps what it hands back.
    template <class Function, class... Arguments> void run(Function function, Arguments... arguments) const {
        check(function, get(), arguments...);
        state_->instructions.clear();
        for (uint32_t index = 0; Value built = abl_builder_get_instruction(get(), index); index++)
            state_->instructions.push_back(built);
    }

    template <class Function, class... Arguments> Value value(Function function, Arguments... arguments) const {
        Value made = nullptr;
        run(function, arguments..., &made);
        return made;
    }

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

        std::vector<Value> build(std::vector<abl_operand> wanted) const {
            const size_t count = wanted.size();
            for (uint32_t index = 0; abl_fragment_get_instruction(get(), index) != ABL_INDEX_NONE; index++)
                wanted.push_back(abl_fragment_get_instruction(get(), index));
            std::vector<void *> built(wanted.size());
            check(abl_llvm_build_fragment, owner_.llvm_, owner_.context_, owner_.llvm_context_, owner_.builder_, get(),
                  values_.data(), values_.size(), wanted.data(), built.data(), built.size());
            std::vector<Value> values;
            for (void *value : built) values.push_back(static_cast<Value>(value));
            owner_.state_->instructions.assign(values.begin() + static_cast<std::ptrdiff_t>(count), values.end());
            values.resize(count);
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
    std::shared_ptr<State> state_;
    uint32_t access_flags_ = 0;
};

} // namespace abl

#endif
