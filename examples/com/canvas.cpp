// The C++ side: it implements the interface, and hands an object to the code that emit.cpp prints.

struct Size {
    int width, height;
};

struct ICanvas {
    virtual Size scaled(int factor) = 0;
};

struct Canvas final : ICanvas {
    Size own = {640, 480};
    Size scaled(int factor) override { return {own.width * factor, own.height * factor}; }
};

extern "C" int height(ICanvas *);
extern "C" int printf(const char *, ...);

int main() {
    Canvas canvas;
    printf("%d\n", height(&canvas));
}
