// Prints where the compiler put each member, as `type|path|offset|size`.
namespace shapes {
struct Empty {};
struct Base { virtual ~Base() {} long id; char tag; static int count; };
struct Reuses : Base { char inside; short after; };
struct Middle : Base {};
struct Deep : Middle { char inside; };
struct Left { int same; int left; };
struct Right { int same; int right; };
struct Both : Empty, Left, Right { int left; unsigned low : 3, high : 7; };
struct Shared { long shared; };
struct A : virtual Shared { int a; };
struct B : virtual Shared { char b; };
struct Diamond : A, B { char own; };
inline namespace v1 {
template <class T, int N> struct Box { struct Item { char c; T value; } items[N]; };
}
struct Padded { Padded() {} long l; char c; };
struct Overlaid { [[no_unique_address]] Empty none; [[no_unique_address]] Padded padded; char inside; };
struct OnlyEmpty { [[no_unique_address]] Empty none; };
struct OverEmpty : OnlyEmpty { int i; };
struct Lends { [[no_unique_address]] Padded padded; };
struct Borrows : Lends { char inside; };
struct Odd {
    int Left::*data;
    int (Left::*method)(int);
    decltype(nullptr) null;
    enum class Mode : short { off = -1, on } mode;
    char16_t letter;
    bool flag;
    const Box<int, 2> *(*make)(const Left &, Right &&);
    Odd (*rows)[2];
};
struct Refers { char c; int &target; };
}
namespace other { typedef int Empty; Empty alike; }
namespace { struct Private { char c; double d; }; }

#ifndef TYPES_ONLY
#include <cstdio>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>
using namespace shapes;
struct Library { std::string text; std::vector<int> list; std::unique_ptr<int> owner; std::map<int, int> map; std::tuple<Empty, int, char> tuple; int last; };
struct Failure : std::runtime_error { Failure() : std::runtime_error("") {} int code; };
int number;
Refers refers{0, number};

#define SHOW(path, ...) { __VA_ARGS__ v{}; printf("%s|%s|%td|%zu\n", #__VA_ARGS__, #path, (char *)&v.path - (char *)&v, sizeof v.path); }

int main() {
    SHOW(id, shapes::Reuses) SHOW(inside, shapes::Reuses) SHOW(after, Reuses) SHOW(inside, Deep) SHOW(tag, Deep)
    SHOW(left, Both) SHOW(Left::left, Both) SHOW(Right::same, Both) SHOW(right, Both)
    SHOW(a, Diamond) SHOW(b, Diamond) SHOW(own, Diamond)
    SHOW(items[2].value, shapes::Box<double,3>) SHOW(value, shapes::v1::Box<double, 3>::Item)
    SHOW(items[1].value.items[1].value, Box<shapes::v1::Box<int, 2>, 2>)
    SHOW(inside, Overlaid) SHOW(padded.c, Overlaid) SHOW(i, OverEmpty) SHOW(inside, Borrows)
    SHOW(data, Odd) SHOW(method, Odd) SHOW(null, Odd) SHOW(mode, Odd) SHOW(letter, Odd) SHOW(flag, Odd) SHOW(rows, Odd)
    SHOW(d, Private) SHOW(owner, Library) SHOW(text, Library) SHOW(last, Library) SHOW(code, Failure)
}
#endif
