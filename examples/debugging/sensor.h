enum state { IDLE, BUSY };

struct sensor {
    char name[6];
    unsigned char channel : 3;
    signed char trim : 5;
    enum state state;
    struct { float low, high; } ranges[2];
    union { long raw; const char *unit; };
};
