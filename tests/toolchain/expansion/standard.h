// The examples of C23 6.10.5. Each case starts with `@`.

#define x 3
#define f(a) f(x * (a))
#undef x
#define x 2
#define g f
#define z z[0]
#define h g(~
#define m(a) a(w)
#define w 0,1
#define t(a) a
#define p() int
#define q(x) x
#define r(x,y) x ## y
#define str(x) # x
@ f(y+1) + f(f(z)) % t(t(g)(0) + t)(1);
@ g(x+(3,4)-w) | h 5) & m
    (f)^m(m);
@ p() i[q()] = { q(1), r(2,3), r(4,), r(,5), r(,) };
@ char c[2][6] = { str(hello), str() };
#undef x
#undef f
#undef g
#undef t
#undef z
#undef h

#define xstr(s) str(s)
#define debug(s, t) printf("x" # s "= %d, x" # t "= %s", \
                           x ## s, x ## t)
#define INCFILE(n) vers ## n
#define glue(a, b) a ## b
#define xglue(a, b) glue(a, b)
#define HIGHLOW "hello"
#define LOW LOW ", world"
@ debug(1, 2);
@ fputs(str(strncmp("abc\0d", "abc", '\4') // this goes away
        == 0) str(: \n), s);
@ xstr(INCFILE(2).h) glue(HIGH, LOW); xglue(HIGH, LOW)

#define hash_hash # ## #
#define in_between(a) str(a)
#define join(c, d) in_between(c hash_hash d)
@ char joined[] = join(x, y);

#define t(x,y,z) x ## y ## z
@ int j[] = { t(1,2,3), t(,4,5), t(6,,7), t(8,9,), t(10,,), t(,11,), t(,,12), t(,,) };

#define f(a) a*g
#define g(a) f(a)
@ f(2)(9)
#undef f

#define showlist(...) puts(#__VA_ARGS__)
#define report(test, ...) ((test)?puts(#test): printf(__VA_ARGS__))
@ showlist(The first, second, and third items.);
@ report(x>y, "x is %d but y is %d", x, y);

#undef F
#define LPAREN() (
#define G(Q) 42
#define F(R, X, ...) __VA_OPT__(G R X) )
@ int x = F(LPAREN(), 0, <:-);
#undef F
#undef G

#define F(...) f(0 __VA_OPT__(,) __VA_ARGS__)
#define G(X, ...) f(0, X __VA_OPT__(,) __VA_ARGS__)
#define SDEF(sname, ...) S sname __VA_OPT__(= { __VA_ARGS__ })
#define EMP
@ F(a, b, c) F() F(EMP) G(a, b, c) G(a, ) G(a) SDEF(foo); SDEF(bar, 1, 2);

#define H2(X, Y, ...) __VA_OPT__(X ## Y,) __VA_ARGS__
#define H3(X, ...) #__VA_OPT__(X##X X##X)
#define H4(X, ...) __VA_OPT__(a X ## X) ## b
#define H5A(...) __VA_OPT__()/**/__VA_OPT__()
#define H5B(X) a ## X ## b
#define H5C(X) H5B(X)
@ H2(a, b, c, d) H3(, 0) H4(, 1) H5C(H5A())
