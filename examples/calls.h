// target: x86_64-unknown-linux-gnu
struct sample { int count; double mean; };
struct box { double low[3], high[3]; };

struct box bound(struct sample sample, unsigned char axis);
