// Uses the C++ wrapper wherever it needs no LLVM, and holds its answers to this compiler's. Build it with debug
// information. It prints "ok" if all its checks hold.

#include <abilayout.hpp>

#include <algorithm>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>

#define CHECK(...) ((__VA_ARGS__) ? void() : fail(#__VA_ARGS__, __LINE__))
#define THROWS(status_, ...) CHECK(thrown([&] { __VA_ARGS__; }).status() == (status_))

struct sample {
    char tag;
    int level : 11;
    double weight;
    short cells[3];
};
struct derived : virtual sample {
} with_base;

namespace {

[[noreturn]] void fail(const char *what, int line) {
    std::fprintf(stderr, "line %d: %s\n", line, what);
    std::exit(1);
}

template <class Action> abl::Error thrown(Action action) try {
    action();
    return {ABL_STATUS_OK, ""};
} catch (const abl::Error &error) {
    return error;
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

template <class Item> std::vector<Item> all(const abl::Range<Item> &range) { return {range.begin(), range.end()}; }

abl::Type define_sample(abl::Context &types) {
    return types.define(ABL_KIND_STRUCT, "sample",
                        {abl::field("tag", ABL_TYPE_CHAR), abl::bit_field("level", ABL_TYPE_INT, 11),
                         abl::field("weight", ABL_TYPE_DOUBLE), abl::field("cells", types.array(ABL_TYPE_SHORT, 3))});
}

void check_integers() {
    enum small : signed char { below = -2 };
    static_assert(abl::Integer(-1) == abl::Integer(~0ull, ~0ull) && abl::Integer(~0ull).high == 0);
    static_assert(abl::Integer(below) == -2ll && abl::Integer(true) == 1 && abl::Integer(~0u) == 0xffffffffll);
    static_assert(!std::is_convertible_v<double, abl::Integer> && !std::is_convertible_v<char *, abl::Integer>);
    __extension__ static_assert(abl::Integer(-(__int128{1} << 64)) == abl::Integer(0, ~0ull));
    THROWS(ABL_STATUS_OUT_OF_RANGE, abl::Integer(-1).as<uint64_t>());
    THROWS(ABL_STATUS_OUT_OF_RANGE, abl::Integer(128).as<int8_t>());
}

void check_errors() {
    abl::Context types;
    const abl::Error error = thrown([&] { types.parse_c("\nstruct ;", "bad.h"); });
    CHECK(has(error.what(), "bad.h:2:8: ") && error.position()->excerpt == "struct ;");
    CHECK(!thrown([&] { types.find("nothing"); }).position());
    types.parse_c({});
    types.parse_c("#pragma pack(3)\n");
    CHECK(types.warnings().size() == 1 && types.warnings()[0].position()->line == 1);

    abl::FirstError first;
    abl::Type made;
    abl_type_find(types.get(), "nothing", &made, first.get());
    abl_type_parse(types.get(), "?", &made, first.get());
    THROWS(ABL_STATUS_NOT_FOUND, first.check());
    first.check();
}

void check_types() {
    abl::Context types;
    const auto size = [&](abl::Type type) { return types.info(type).size_bytes; };
    CHECK(size(types.integer(16, true)) == 2 && types.name(types.bit_int(7, false)) == "unsigned _BitInt(7)");
    CHECK(size(types.complex(ABL_TYPE_DOUBLE)) == 16 && size(types.vector(ABL_TYPE_FLOAT, 4)) == 16);
    CHECK(size(types.atomic(ABL_TYPE_INT)) == 4 && size(types.array(ABL_TYPE_INT, 8, 3)) == 3);
    CHECK(types.name(types.pointer(types.qualified(ABL_TYPE_CHAR, ABL_TRAIT_CONST))) == "const char *");
    CHECK(size(types.variadic_list()) == sizeof(va_list) && types.info(types.alias("wide", ABL_TYPE_INT, 16)).align_bytes == 16);

    int lowest = -5; // It is no constant, so braces would refuse to narrow it.
    const abl::Type range = types.enumeration("range", ABL_TYPE_INT, {{"LOW", lowest}, {"HIGH", 7u}});
    CHECK(types.enumerators(range)[0].value.as<int>() == -5 && has(types.enumerators(range)[1].name, "HIGH"));
    THROWS(ABL_STATUS_INVALID, types.enumerators(ABL_TYPE_INT));
    THROWS(ABL_STATUS_INVALID, types.parameters(range));

    auto spec = abl::sized<abl_record_spec>();
    spec.pack_bytes = 1;
    const std::vector members = {abl::field("c", ABL_TYPE_CHAR), abl::field("d", ABL_TYPE_DOUBLE)};
    const abl::Type first = types.define(ABL_KIND_STRUCT, "twin", spec, members), second = types.declare(ABL_KIND_STRUCT, "twin");
    types.complete(second, members);
    const abl::Type placed = types.define(ABL_KIND_STRUCT, nullptr, abl::explicit_record(6, 2), {abl::field_at("a", ABL_TYPE_INT, 3, 9)});
    CHECK(size(first) == 9 && size(second) == 8 + alignof(double));
    CHECK(types.records()[types.records().size() - 1] == placed);
    CHECK(types.access(abl::place(placed, 3, 9)).is_signed);
    types.define(ABL_KIND_UNION, nullptr, {}, {});
}

void check_records() {
    abl::Context types;
    const abl::Type record = define_sample(types);
    std::string names;
    for (const abl::Field &member : types.fields(record)) names += member.name;
    CHECK(names == "taglevelweightcells" && types.record(record).size_bytes == sizeof(sample));
    const auto fields = types.fields(record);
    const auto level = std::find_if(fields.begin(), fields.end(), [](auto it) { return it.flags & ABL_FIELD_BIT_FIELD; });
    CHECK(level->size_bits == 11 && all(types.element_fields(record, level->llvm_index)) == std::vector<uint32_t>{1});
    THROWS(ABL_STATUS_OUT_OF_RANGE, fields[4]);
    THROWS(ABL_STATUS_INVALID, types.fields(ABL_TYPE_INT));

    sample object{'t', -700, 0.5, {1, 2, 3}};
    const abl::PlaceInfo cell = types.locate(abl::place(record, "cells[2]"));
    CHECK(cell.offset_bits == 8 * offsetof(sample, cells[2]) && cell.gep_indices.back() == 2);
    CHECK(abl::read_integer(level->access, &object, sizeof object) == -700);
    CHECK(abl::read_float(fields[2].access, &object, sizeof object) == 0.5);
    abl::write_integer(types.volatile_access(abl::place(record, "level")), &object, sizeof object, -3);
    abl::write_float(fields[2].access, &object, sizeof object, -8.25);
    abl::write_bytes(fields[0].access, &object, sizeof object, "u");
    CHECK(object.level == -3 && object.weight == -8.25 && abl::read_bytes(fields[0].access, &object, sizeof object) == "u");
    THROWS(ABL_STATUS_OUT_OF_RANGE, abl::write_integer(level->access, &object, sizeof object, 1024));

    const auto covered = types.cover(record, cell.offset_bits, 32);
    CHECK(covered.size() == 2 && has(covered[0].path, "cells[2]") && covered[0].access && !covered[1].access);
    CHECK(types.holes(record)[0].offset_bits == 8 + 11 && types.rows(record)[2].kind == ABL_ROW_HOLE);
    for (const abl_row &row : types.rows_at(record, "0")) CHECK(has(row.caption, "tag"));

    const abl_waste waste = types.waste(record);
    CHECK(waste.hole_bits + waste.padding_bits == 8 * (sizeof(sample) - 1 - sizeof(double) - sizeof object.cells) - 11);
    CHECK(types.reorder(record).field_indices.size() == 4 && types.list()[0] == record);
    CHECK(has(types.list_table().c_str(), "sample") && has(types.report({record}).c_str(), "(hole)"));

    const abl::LlvmType body = abl::LlvmType::body(types, record);
    CHECK(body.children(body.root()).size() == types.elements(record).size() && body.children(body.root())[0].count == 8);
    CHECK(abl::LlvmType(types, record).spelling() == "%struct.sample" && has(types.llvm(), body.spelling()));
    CHECK(has(types.accessors({record}), "level"));
}

void check_inputs(const char *program) {
    const auto triples = abl::triples();
    CHECK(*abl::version() && std::any_of(triples.begin(), triples.end(), [](auto it) { return has(it, "s390x"); }));
    CHECK(has(*abl::triple_in_c("// target: i686-linux-gnu\n"), "i686") && !abl::triple_in_c(""));

    abl::Context types("i686-linux-gnu");
    types.preprocess_and_parse_c("#define N 2\nstruct s { long a[N]; }; void f(int fds[N]);");
    const std::string json = types.json({types.find("s")}, {"f"});
    abl::Context copy(abl::target_in_json(json));
    copy.parse_json(json);
    CHECK(copy.info(copy.find("s")).size_bytes == 8 && has(copy.json(), "fds"));
    CHECK(types.declared_length(types.parameters(types.function("f"))[0]) == 2 && has(types.parameter_name("f", 0), "fds"));

    const abl::Debug debug(program);
    abl::Context imported(debug.target());
    CHECK(abl::triple_of_binary(program) == debug.target().triple && debug.namesakes("sample")[0].size_bytes == sizeof(sample));
    CHECK(imported.name(imported.virtual_bases(debug.import_type(imported, "derived"))[0]) == "struct sample");
}

void check_declarations() {
    abl::Context types("x86_64-linux-gnu");
    types.preprocess_and_parse_c("#define LOW (-3L)\n#define TWICE(x) ((x) * 2)\n"
                                 "static const char *const title = \"a\\0b\";\n"
                                 "static inline int one(void) { return 1; }\n");
    const abl::Constant low = types.constant("LOW"), title = types.constant("title");
    CHECK(low.type() == ABL_TYPE_LONG && low.integer() == -3 && low.bytes().size() == 8 && types.spelling(low) == "-3");
    CHECK(title.string() == std::string("a\0b", 3) && title.relocations().size() == 1 && title.literal(0).bytes().size() == 4);
    CHECK(types.evaluate("TWICE(0.25f)").floating() == 0.5 && has(types.macro("TWICE").replacement, "(x) * 2"));
    THROWS(ABL_STATUS_INVALID, title.integer());
    THROWS(ABL_STATUS_INVALID, low.floating());
    THROWS(ABL_STATUS_INVALID, low.string());

    std::string names;
    for (const abl_declaration_info &each : types.declarations()) names += each.name + std::to_string(each.line);
    CHECK(names == "LOW1TWICE2title3one4" && has(types.describe_json(), "\"value\":-3"));

    types.declare_variable("own", ABL_TYPE_INT, "other", ABL_VARIABLE_THREAD_LOCAL);
    CHECK(types.variable("own").flags == ABL_VARIABLE_THREAD_LOCAL && types.variable_symbol("own") == "other");
    CHECK(types.variable_llvm("own") == "@other = external thread_local global i32, align 4");

    CHECK(has(types.wrapper_source({"one.h"}), "int one__extern(void) { return one(); }"));
    types.use_wrappers({"one"});
    CHECK(types.symbol("one") == "one__extern");
}

// The System V psABI for x86-64 gives the registers.
void check_calls() {
    abl::Context types("x86_64-linux-gnu");
    types.parse_c("struct pair { double d; int i; }; struct big { long a[3]; };");
    const abl::Type pair = types.find("pair"), signature = types.signature(types.find("big"), {pair}, ABL_TRAIT_VARIADIC);
    types.declare_function("f", signature, "g");
    types.set_function_flags("f", ABL_FUNCTION_NORETURN);
    CHECK(types.functions()[0].flags == ABL_FUNCTION_NORETURN && types.symbol("f") == "g");
    CHECK(has(types.setting(ABL_SETTING_DECLARATION_ATTRIBUTES, "g"), "noreturn") && has(types.call_types(signature), "big"));
    CHECK(has(types.glue({"f"}, ABL_GLUE_CALL), "@f.call") && types.compiler(pair) == ABL_COMPILER_GCC);

    // A range keeps the handle of a temporary alive.
    std::string words;
    for (const abl::Piece &piece : abl::CallPlan(types, signature).pieces(1)) words += piece.llvm_type.spelling() + ' ';
    for (const abl_location &at : abl::Placement(types, signature, {pair}).locations(2)) words += at.register_name;
    CHECK(words == "double i32 xmm1rdx");
    const abl::CallPlan plan(types, signature);
    CHECK(plan.values()[0].passing == ABL_PASSING_SRET && plan.llvm_types()[1].spelling() == "ptr");
    CHECK(plan.attributes()[0].name == "sret" && plan.attributes()[0].llvm_type->spelling() == "%struct.big");
    CHECK(has(plan.declaration("h"), "@h(ptr") && has(plan.definition_head("h"), "%a2"));
    const abl::VaArgPlan fetch(types, pair);
    CHECK(fetch.register_classes().size() == 2 && fetch.register_parts(1).size() == 1 && fetch.stack_parts().size() == 1);
}

void check_fragments() {
    abl::Context types("x86_64-linux-gnu");
    const abl::Type record = define_sample(types), signature = types.signature(ABL_TYPE_SHORT, {record});
    const abl_place level = abl::place(record, "level"), whole = abl::place(record, "");

    abl::Fragment constants(types);
    int negative = -1;
    const abl::Operand made = constants.constant(record, {{"tag", 0}, {"cells[1]", negative}, {"weight", 2}});
    CHECK(has(constants.spelling(made), "i16 -1") && constants.parts(made).size() == types.elements(record).size());
    CHECK(constants.spelling(made) == constants.spelling(constants.constant(record, {{"cells[1]", -1}, {"weight", 2.0}})));
    CHECK(has(constants.spelling(constants.constant(types.type("char [3]"), {abl::Initializer::bytes("", "ab")})), "61"));
    THROWS(ABL_STATUS_OUT_OF_RANGE, constants.constant(record, {{"level", -1025}}));
    THROWS(ABL_STATUS_OUT_OF_RANGE, constants.constant(record, {{"weight", (1ll << 53) + 1}}));

    abl::Fragment values(types);
    const abl::Operand argument = values.input("%a0"), given = values.prologue(signature, {argument})[0];
    const abl::Operand changed = values.insert(level, given, values.extract(level, given));
    const abl::Operand returned = values.call(signature, values.input("@f"), {changed});
    values.add_attributes(ABL_CALL_POSITION_FUNCTION, "cold");
    values.add_metadata("!note !0");
    CHECK(values.instructions().size() == 1 && values.type(returned).spelling() == "i16");
    values.ret(signature, {argument}, returned);
    CHECK(has(values.write(ABL_SECTION_BODY), "cold, !note !0\n  ret " + values.spelling(returned, true)));
    const auto last = static_cast<uint32_t>(values.operations().size() - 1);
    CHECK(all(values.items(last)) == std::vector{returned} && values.attributes(last - 1)[0].name == "signext");
    CHECK(values.allocated_type(0).root().count == 24 && values.block_count() == 0);

    abl::Fragment objects(types);
    const abl::Operand first = objects.input("%a0");
    const abl_address object = abl::memory(objects.prologue_in_memory(signature, {first})[1]);
    objects.store(level, object, objects.load(level, abl::memory(objects.input("%p"), 1, true)));
    objects.copy_to(whole, object, objects.next_argument(record, abl::memory(objects.input("%list"))));
    objects.copy_from(whole, object, abl::memory(objects.input("%q")));
    CHECK(objects.address(abl::place(record, "cells[1]"), object).align_bytes == 2);
    objects.ret(signature, {first}, objects.call_in_memory(signature, objects.input("@f"), {object}));
    for (const char *part : {"load volatile", "ptr %list", "ptr %q", "@f(ptr byval", "ret i16"})
        CHECK(has(objects.write(ABL_SECTION_BODY), part));
}

void check_classes() {
    abl::Context types;
    const abl::Type base = abl::define_class(types, "base", {}, {abl::field("id", ABL_TYPE_INT)});
    const abl::Type target = abl::reference(types, base);
    const abl::Type pointer = abl::member_pointer(types, base, types.type("int (void)"));
    const abl::Type both = types.declare(ABL_KIND_STRUCT, "both");
    abl::complete_class(types, both, abl::ClassSpec().base(base, ABL_BASE_VIRTUAL).virtual_function("f()"),
                        {abl::field("target", target), abl::field("pointer", pointer)});
    struct base_twin {
        int id;
    };
    struct twin : virtual base_twin {
        twin();
        virtual void f();
        base_twin &target;
        int (base_twin::*pointer)();
    };
    const abl::Class found(types, both);
    CHECK(types.info(both).size_bytes == sizeof(twin) && found.bases()[0].base_class == base);
    CHECK(found.virtual_bases()[0].offset_bytes == types.info(found.base_type).size_bytes);
    CHECK(found.virtual_functions().size() == 1 && abl::member_pointer_info(types, pointer).class_type == base);
    abl::Fragment ir(types);
    CHECK(ir.virtual_base(both, base, abl::memory(ir.input("%p"))).align_bytes == alignof(base_twin));
    THROWS(ABL_STATUS_NOT_FOUND, ir.virtual_base(base, both, abl::memory(ir.input("%q"))));
}

} // namespace

int main(int, char **words) {
    check_integers();
    check_errors();
    check_types();
    check_records();
    check_inputs(words[0]);
    check_declarations();
    check_classes();
    check_calls();
    check_fragments();
    std::puts("ok");
}
