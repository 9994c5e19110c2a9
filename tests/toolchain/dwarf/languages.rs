//! C++, Rust and other languages. Each program prints where its own members are.

use std::collections::HashSet;

use abilayout::{Bits, Context, DebugInfo, ErrorKind, FieldRole};

use super::{Workshop, check_json_round_trip, import, import_all};
use crate::support::in_parallel;

pub const CLASSES: &str = include_str!("classes.cpp");

/// Runs `out`, and checks each `type|path|offset|size` that it prints.
fn check_printed(workshop: &Workshop, subject: &str) {
    let (printed, info) = (workshop.shell("./out 2>&1"), DebugInfo::open(workshop.path("out")).unwrap());
    let mut context = Context::new(info.target().clone());
    assert!(printed.lines().count() > 5);
    for line in printed.lines() {
        let [name, path, offset, size] = line.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let place = context.import_type(&info, name).and_then(|ty| context.locate(ty, path));
        let place = place.unwrap_or_else(|error| panic!("{subject}: {line}: {error}"));
        let ours = [place.bit_offset, place.bit_size].map(|bits| bits.bytes_down().to_string());
        assert_eq!(ours, [offset, size], "{subject}: {line}");
    }
    let all = import_all(&workshop.path("out"));
    assert!(all.warnings().iter().all(|warning| !warning.message().contains("left out")), "{:?}", all.warnings());
    crate::layouts::check_against_llvm(&all);
    check_json_round_trip(&all);
}

#[test]
fn classes_agree_with_the_running_program() {
    let compilers = [
        "g++ -gdwarf-2",
        "g++ -gdwarf-5",
        "g++ -gdwarf-4 -fdebug-types-section",
        "clang++-22 -gdwarf-4",
        "clang++-22 -gdwarf-5 -fstandalone-debug -fdebug-types-section",
    ];
    in_parallel(compilers, |compiler| {
        let workshop = Workshop::with(&[("a.cpp", CLASSES)]);
        workshop.shell(&format!("{compiler} -std=c++20 -w a.cpp -o out"));
        check_printed(&workshop, compiler);

        let path = workshop.path("out");
        let (context, both) = import(&path, "class shapes::Both").unwrap();
        assert_eq!(context.locate(both, "same").unwrap_err().kind(), ErrorKind::Ambiguous);
        let sharers = context.cover(both, context.locate(both, "low").unwrap().bit_offset, Bits(8)).unwrap().members;
        assert_eq!(sharers.iter().map(|member| &member.path).collect::<Vec<_>>(), ["low", "high"]);

        let (context, reuses) = import(&path, "Reuses").unwrap();
        let at = |byte: u64| context.cover(reuses, Bits(byte * 8), Bits(8)).unwrap();
        assert_eq!(at(0).members[0].path, "shapes::Base._vptr$Base");
        assert!(at(17).holes.is_empty() && at(17).members[0].path == "inside");
        assert_eq!(context.record(reuses).unwrap().holes(), [Bits(20 * 8)..Bits(24 * 8)]);

        let (context, diamond) = import(&path, "Diamond").unwrap();
        assert!(context.locate(diamond, "shared").unwrap_err().message().contains("dynamic"));
        assert_eq!(context.record(diamond).unwrap().virtual_bases().len(), 1);
        assert_eq!(context.cover(diamond, Bits(32 * 8), Bits(8)).unwrap().members[0].path, "shapes::Shared.shared");

        let text = workshop.shell("abilayout layout out --type Deep --type Diamond --type Odd --type Refers");
        for words in ["shapes::Middle (base)", "dynamic", "int &", "int (shapes::Left::*)(int)"] {
            assert!(text.contains(words), "{compiler}: {words}: {text}");
        }
        assert_eq!(import(&path, "Empty").unwrap_err().kind(), ErrorKind::Ambiguous);
        assert!(import(&path, "Box").unwrap_err().message().contains("shapes::v1::Box<double, 3>"));
    });
}

#[test]
fn a_class_is_found_in_the_unit_that_defines_it() {
    let header =
        "struct Keyed { virtual void key(); long a; };\nstruct Holder { char c; Keyed keyed[2]; int last; };\n";
    let (user, definer) = (format!("{header}Holder holder;"), format!("{header}void Keyed::key() {{}}"));
    let workshop = Workshop::with(&[("a.cpp", &user), ("b.cpp", &definer)]);
    workshop.shell("clang++-22 -g -fPIC -c a.cpp b.cpp; clang++-22 -shared a.o b.o -o out");
    let (context, holder) = import(&workshop.path("out"), "Holder").unwrap();
    assert_eq!(context.locate(holder, "keyed[1].a").unwrap().bit_offset, Bits(32 * 8));

    let (context, holder) = import(&workshop.path("a.o"), "Holder").unwrap();
    assert_eq!(context.locate(holder, "last").unwrap().bit_offset, Bits(40 * 8));
    assert!(context.warnings()[0].message().contains("struct Keyed"));
}

#[test]
fn an_undefined_empty_base_takes_no_room() {
    let source = "struct Empty { Empty(); }; struct Data { int i; }; struct Both : Empty, Data { int j; } both;";
    let workshop = Workshop::with(&[("a.cpp", source)]);
    workshop.shell("clang++-22 -g -c a.cpp");
    let (context, both) = import(&workshop.path("a.o"), "Both").unwrap();
    assert!(context.warnings()[0].message().contains("struct Empty"));
    assert_eq!(["Empty", "i", "j"].map(|path| context.locate(both, path).unwrap().bit_size.0), [0, 32, 32]);
}

#[test]
fn a_reversed_byte_order_is_kept() {
    let source = "struct __attribute__((scalar_storage_order(\"big-endian\"))) wire { unsigned short port; unsigned a : 4, b : 9; } w;
                  int write(int, void *, long); int main(void) { w.port = 80, w.a = 5, w.b = 300; write(1, (void *)&w, sizeof w); }";
    let workshop = Workshop::with(&[("a.c", source)]);
    workshop.shell("gcc-12 -w -g a.c -o out; ./out > bytes");
    let ((context, wire), bytes) =
        (import(&workshop.path("out"), "wire").unwrap(), std::fs::read(workshop.path("bytes")).unwrap());
    assert_eq!(
        ["port", "a", "b"].map(|path| context.locate(wire, path).unwrap().access.read(&bytes).unwrap()),
        [80, 5, 300]
    );
}

#[test]
fn a_typedef_that_spells_a_c_type_does_not_hide_it() {
    let workshop = Workshop::with(&[("a.c", "typedef char lung; struct s { lung a; long b; } s;")]);
    workshop.shell("gcc-12 -g -S a.c -o - | sed 's/\"lung\"/\"long\"/' | gcc-12 -c -xassembler - -o out");
    let context = import_all(&workshop.path("out"));
    let record = context.record(context.find_type("s").unwrap()).unwrap();
    assert_eq!(context.type_name(record.field(0).unwrap().ty).unwrap(), "~long");
    check_json_round_trip(&context);
}

#[test]
fn a_length_that_is_an_expression_is_not_taken_for_a_number() {
    let workshop = Workshop::with(&[("a.c", "int f(int n) { typedef char row[n]; row r; return r[0]; }")]);
    for version in [2, 3, 5] {
        workshop.shell(&format!("gcc-12 -gdwarf-{version} -c a.c"));
        assert!(import(&workshop.path("a.o"), "row").unwrap_err().message().contains("only at run time"));
    }
}

#[test]
fn pascals_variants_and_adas_ranges_are_read() {
    let pascal =
        "program p; type T = record s: set of 0..7; case byte of 0: (x, y: longint); 1: (z: double) end; var v: T;
        begin writeln(PtrUInt(@v.y) - PtrUInt(@v), ' ', PtrUInt(@v.z) - PtrUInt(@v)) end.";
    let ada = "procedure A is type Small is range 0 .. 7; type Wide is range -9 .. 300; type R is record S : Small; W : Wide; end record;
        for R use record S at 0 range 0 .. 2; W at 0 range 3 .. 12; end record; V : R := (7, -9); begin null; end;";
    let workshop = Workshop::with(&[("p.pas", pascal), ("a.adb", ada)]);
    let printed = workshop.shell("fpc -gw2 p.pas > log; gnatmake -q -g -c a.adb; ./p");
    let (context, record) = import(&workshop.path("p"), "T").unwrap();
    let [y, z] = ["Y", "Z"].map(|path| context.locate(record, path).unwrap().bit_offset.bytes_down());
    assert_eq!(printed, format!("{y} {z}\n"));

    let (context, record) = import(&workshop.path("a.o"), "a__r").unwrap();
    let bytes = (7 | (-9i16 << 3) & 0x1fff).to_le_bytes();
    let read = |path| context.locate(record, path).unwrap().access.read(&bytes).unwrap() as i128;
    assert_eq!(["s", "w"].map(read), [7, -9]);
}

const RUST: &str = r#"
pub struct Mixed { a: u8, b: u64, c: u16, d: char, unit: (), text: &'static str, pair: (u8, u32), wide: u128 }
pub struct Tail<T: ?Sized> { length: u32, items: T }
pub enum Never {}
pub enum Shape { Dot, Circle { radius: f32 }, Line(u8, u64) }

fn show<T, F>(path: &str, whole: &T, part: &F) {
    let offset = part as *const F as usize - whole as *const T as usize;
    println!("{}|{path}|{offset}|{}", std::any::type_name::<T>(), size_of::<F>());
}

fn main() {
    let m = Mixed { a: 0, b: 0, c: 0, d: 'd', unit: (), text: "", pair: (0, 0), wide: 0 };
    show("a", &m, &m.a); show("b", &m, &m.b); show("c", &m, &m.c); show("d", &m, &m.d); show("unit", &m, &m.unit);
    show("text", &m, &m.text); show("pair.__1", &m, &m.pair.1); show("wide", &m, &m.wide);
    for shape in &[Shape::Dot, Shape::Circle { radius: 1.0 }, Shape::Line(1, 2)] {
        match shape {
            Shape::Dot => {}
            Shape::Circle { radius } => show("Circle.radius", shape, radius),
            Shape::Line(a, b) => { show("Line.__0", shape, a); show("Line.__1", shape, b) }
        }
    }
    let tail: &Tail<[u32]> = &Tail { length: 2, items: [1, 2] };
    println!("Tail<[u32]>|items[1]|{}|4", &raw const tail.items[1] as usize - &raw const *tail as *const u8 as usize);
    let sure: Result<u8, Never> = Ok(1);
    show("Ok.__0", &sure, sure.as_ref().ok().unwrap());
    std::hint::black_box(vec![1u8]);
    let niche = Some(&m.b);
    show("Some.__0", &niche, niche.as_ref().unwrap());
}
"#;

#[test]
fn rust_types_agree_with_the_running_program() {
    let workshop = Workshop::with(&[("demo.rs", RUST)]);
    workshop.shell("rustc -g demo.rs -o out");
    check_printed(&workshop, "rustc");
    check_none_is_lost(&workshop);
    assert!(import(&workshop.path("out"), "Vec<u8>").is_ok());

    let (context, shape) = import(&workshop.path("out"), "Shape").unwrap();
    let fields: Vec<_> = context.record(shape).unwrap().fields().collect();
    assert_eq!(fields[0].role, FieldRole::Discriminant);
    assert_eq!(
        context.enumerators(fields[0].ty).unwrap().collect::<Vec<_>>(),
        [("Dot", 0), ("Circle", 1), ("Line", 2)]
    );
    assert_eq!(fields.iter().map(|field| field.variant).collect::<Vec<_>>(), [0, 1, 2, 3]);
}

/// Each named record that llvm-dwarfdump lists as defined is imported.
fn check_none_is_lost(workshop: &Workshop) {
    let (dump, info) = (workshop.shell("llvm-dwarfdump-22 out"), DebugInfo::open(workshop.path("out")).unwrap());
    let all = import_all(&workshop.path("out"));
    assert!(all.warnings().iter().all(|warning| !warning.message().contains("left out")), "{:?}", all.warnings());
    let names: Vec<_> = all.records().map(|record| record.name()).collect();
    let is_record = |entry: &&str| entry.contains("DW_TAG_structure_type") || entry.contains("DW_TAG_union_type");
    let defined = dump.split("\n\n").filter(is_record).filter(|entry| !entry.contains("DW_AT_declaration"));
    let wanted: HashSet<_> =
        defined.filter_map(|entry| entry.split_once("DW_AT_name\t(\"")?.1.split_once("\")\n")).map(|it| it.0).collect();
    assert!(!wanted.is_empty() && info.absence().is_none());
    for name in wanted.iter().map(|name| name.replace("\\\"", "\"").replace("\\\\", "\\")) {
        assert!(names.iter().any(|ours| ours.contains(&name)), "{name} is lost");
    }
}

#[test]
fn go_types_agree_with_the_running_program() {
    let source = r#"package main
        import "unsafe"
        type H struct { On bool; Done func(int) error; Text string; List []int; Any interface{}; Map map[string]int
                        Chan chan int; Z complex128; None struct{}; Last uint16 }
        var h H
        func show(path string, offset, size uintptr) { print("main.H|", path, "|", offset, "|", size, "\n") }
        func main() { h.On = true; SHOW }"#;
    let show = |name| format!("show(\"{name}\", unsafe.Offsetof(h.{name}), unsafe.Sizeof(h.{name}));");
    let shown = ["On", "Done", "Text", "List", "Any", "Map", "Chan", "Z", "None", "Last"].map(show).concat();
    let workshop = Workshop::with(&[("a.go", &source.replace("SHOW", &shown))]);
    workshop.shell("GOCACHE=$PWD/cache GO111MODULE=off go build -o out a.go");
    check_printed(&workshop, "go");
    check_none_is_lost(&workshop);
}

#[test]
fn fortran_types_agree_with_the_running_program() {
    let source = "module m
          type :: t
            integer(1) :: flag; character(len=6) :: name; real, allocatable :: list(:); integer :: grid(2, 3)
            character(len=:), allocatable :: text; class(*), pointer :: any; real(8) :: last
          end type
          type, extends(t) :: wider
            procedure(), pointer, nopass :: step; complex :: z
          end type
          type(t) :: v; type(wider) :: w
        end module
        program p
          use m
          character(*), parameter :: line = '(a, i0, a, i0)'
          print line, 't|flag|', loc(v%flag) - loc(v), '|', sizeof(v%flag)
          print line, 't|name|', loc(v%name) - loc(v), '|', sizeof(v%name)
          print line, 't|grid|', loc(v%grid) - loc(v), '|', sizeof(v%grid)
          print line, 't|grid[1][0]|', loc(v%grid(2, 1)) - loc(v), '|', sizeof(v%grid(2, 1))
          print line, 't|last|', loc(v%last) - loc(v), '|', sizeof(v%last)
          print line, 'wider|z|', loc(w%z) - loc(w), '|', sizeof(w%z)
        end program";
    let workshop = Workshop::with(&[("a.f90", source)]);
    workshop.shell("gfortran -g -w a.f90 -o out");
    check_printed(&workshop, "gfortran");
    check_none_is_lost(&workshop);
}

#[test]
fn ada_types_agree_with_the_running_program() {
    let source = r#"with Ada.Text_IO; with Ada.Strings.Fixed;
        procedure A is
          type Kind is (Dot, Line);
          type Shape (K : Kind := Dot) is record
            Id : Integer;
            case K is when Dot => C : Character; when Line => Length : Long_Float; Width : Short_Integer; end case;
          end record;
          type Year is range 2000 .. 2007;
          type Counts is array (Kind) of Integer;
          type Dated is record Y : Year; On : Boolean; Each : Counts; Last : Integer; end record;
          for Dated use record Y at 0 range 0 .. 2; On at 0 range 3 .. 3; end record;
          type Text (N : Natural) is record First : Integer; Chars : String (1 .. N); After : Integer; end record;
          type Animal is tagged record Legs : Integer; end record;
          type Bird is new Animal with record Wings : Integer; end record;
          S : Shape := (Line, 1, 2.0, 3); D : Dated := (2003, True, (1, 2), 4); T : Text (3); B : Bird;
          procedure Show (Path : String; Position, Bits : Integer) is
            function Image (N : Integer) return String is (Ada.Strings.Fixed.Trim (N'Image, Ada.Strings.Left));
          begin Ada.Text_IO.Put_Line (Path & "|" & Image (Position) & "|" & Image (Bits / 8)); end;
        begin
          Show ("a__shape|k", S.K'Position, 8); Show ("a__shape|id", S.Id'Position, S.Id'Size);
          Show ("a__shape|length", S.Length'Position, S.Length'Size); Show ("a__shape|width", S.Width'Position, S.Width'Size);
          Show ("a__dated|each", D.Each'Position, D.Each'Size); Show ("a__dated|last", D.Last'Position, D.Last'Size);
          Show ("a__text|first", T.First'Position, T.First'Size); Show ("a__bird|wings", B.Wings'Position, B.Wings'Size);
        end;"#;
    let workshop = Workshop::with(&[("a.adb", source)]);
    workshop.shell("gnatmake -q -g -gnatws a.adb -o out");
    check_printed(&workshop, "gnat");
    check_none_is_lost(&workshop);
    let (context, dated) = import(&workshop.path("out"), "a__dated").unwrap();
    let year = context.locate(dated, "y").unwrap();
    assert!(year.bit_size == Bits(3) && context.type_name(year.ty.unwrap()).unwrap().contains("biased by 2000"));
}

#[test]
fn a_range_that_only_its_place_biases_is_known() {
    let source = "procedure A is type Small is range 10..17; type R is record X : Small; end record;
        for R use record X at 0 range 0..2; end record; G : R := (X => 12); begin null; end A;";
    let workshop = Workshop::with(&[("a.adb", source)]);
    assert!(workshop.shell("gnatmake -q -g -gnatws a.adb; abilayout layout a --type a__r").contains("biased by 10"));
}

/// The names that clang spells out are the oracle for those that we put together.
#[test]
fn simple_template_names_are_spelt_as_whole_ones_are() {
    let source = "#include <array>\n#include <functional>\n#include <map>\n#include <string>\n#include <vector>
        template <class T> struct Cell { T value; }; template <char, bool, unsigned long, class...> struct Many {};
        enum class Mode { on = 3 }; template <Mode, template <class> class> struct Odd {};
        Cell<double> a; Cell<const char *const> b{}; Cell<int (*)[3]> c; Cell<Cell<void (*)(int &, ...)>> d;
        Many<'x', true, 7, int, Cell<int>> e; Odd<Mode::on, Cell> f; Cell<int Cell<int>::*> g;
        std::vector<int> list; std::map<std::string, std::array<short, 3>> map; std::function<int(long)> call;";
    let workshop = Workshop::with(&[("a.cpp", source)]);
    workshop.shell("clang++-22 -g -c a.cpp -o whole.o; clang++-22 -g -gsimple-template-names -c a.cpp -o simple.o");
    let names = |file| {
        let all = import_all(&workshop.path(file));
        HashSet::<_>::from_iter(all.records().filter(|record| record.is_named()).map(|record| record.name()))
    };
    let (whole, simple) = (names("whole.o"), names("simple.o"));
    assert_eq!(whole.difference(&simple).collect::<Vec<_>>(), [""; 0]);
    for file in ["whole.o", "simple.o"] {
        for (name, size) in [("Cell<double>", 8), ("std::vector<int>", 24), ("array<short, 3>", 6)] {
            let (context, ty) = import(&workshop.path(file), name).unwrap();
            assert_eq!(context.layout(ty).unwrap().size.0, size, "{name}");
        }
    }
}

/// `Pod` and `Hidden` differ only in a default member initializer, which lets another base into the tail of `Hidden`.
#[test]
fn virtual_bases_are_where_the_running_program_has_them() {
    let source = r#"#include <cstdio>
        struct Pod { long l; char c[7]; }; struct Hidden { long l; char c[7] = {}; };
        struct Word { long m; }; struct Byte { char m; }; struct Four { char m[4]; };
        struct Aligned : virtual Pod, virtual Word {}; struct After : Pod, virtual Word {};
        struct BySize : virtual Pod, virtual Byte {}; struct Hides : virtual Hidden, virtual Word {};
        struct Deep : virtual Byte, virtual Aligned { int own; }; struct Open : virtual Pod, virtual Four {} open;
        #define SHOW(T, B) { T v; printf(#T "|" #B ".m|%td|%zu\n", (char *)&v.B::m - (char *)&v, sizeof v.B::m); }
        int main() { SHOW(Aligned, Word) SHOW(After, Word) SHOW(BySize, Byte) SHOW(Hides, Word) SHOW(Deep, Byte) SHOW(Deep, Word) }"#;
    for compiler in ["g++", "clang++-22"] {
        let workshop = Workshop::with(&[("a.cpp", source)]);
        workshop.shell(&format!("{compiler} -g a.cpp -o out"));
        check_printed(&workshop, compiler);
        // `Four` is at 24 after a POD and at 23 after any other, and the class has 32 bytes either way.
        let (context, open) = import(&workshop.path("out"), "Open").unwrap();
        assert!(context.locate(open, "Four.m").unwrap_err().message().contains("dynamic"));
    }
}
