#include "sensor.h"

struct sensor probe = {"inlet", 5, -3, BUSY, {{0.5f, 1.5f}, {-2, 8}}, {4096}};

int main(void) { return 0; }
