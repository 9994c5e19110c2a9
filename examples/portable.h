// An interface that is less portable than it looks.

struct sample {
    uint32_t id;
    double value;
};

struct batch {
    uint16_t count;
    struct sample first;
};

struct point {
    float x, y;
};

struct point middle(const struct point *points, int count);
