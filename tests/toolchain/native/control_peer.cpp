// What control.cpp's module is linked with.

#include <cstdio>

struct pair { signed char low : 3, high : 5; short rest; };
struct big { long words[9]; };

extern "C" pair partly(int, ...);
extern "C" big guarded(big, pair, int *);
extern "C" big risky(pair p, big b, int *mark) {
    *mark += p.rest;
    if (p.high < 0) throw 1;
    b.words[0] = p.high;
    return b;
}

int main() {
    int mark = 0;
    const big given = {{1, 2, 3, 4, 5, 6, 7, 8, 9}}, kept = guarded(given, {1, 7, 20}, &mark), caught = guarded(given, {1, -7, 300}, &mark);
    std::printf("%ld %ld, %ld %ld, %d, %d", kept.words[0], kept.words[8], caught.words[0], caught.words[8], mark, partly(0, -11).high);
}
