// A message header with a hole, bit-fields and a union.
struct packet {
    uint8_t kind;
    uint32_t length;
    unsigned version : 4;
    unsigned urgent : 1;
    int delta : 11;
    union {
        uint16_t port;
        uint8_t tag[2];
    };
    void *payload;
    char name[3];
};
