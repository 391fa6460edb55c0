#include "cosim_link.h"

#include <string.h>

#if COSIM_LINK_CHANNELS < 1 || COSIM_LINK_CHANNELS > 60
#error "a frame must stay within one COBS block of 254 bytes"
#endif

enum { VALUES = 1, HELLO = 2, SAFE = 3, BOOTED = 4 };
enum { UNUSABLE, NOT_GREETED, GREETED, RUNNING, TRIPPED };
enum { HEAD = 7, CRC = 2 };

static uint8_t size_of(char type) {
    switch (type) {
    case 'b': case 'B': return 1;
    case 'h': case 'H': return 2;
    case 'i': case 'I': case 'f': return 4;
    default: return 0;
    }
}

/* The bytes that these channels take, or -1 if they cannot be carried. */
static int payload_size(const char *types) {
    int total = 0;
    for (int n = 0; types[n]; n++) {
        if (n == COSIM_LINK_CHANNELS || !size_of(types[n])) return -1;
        total += size_of(types[n]);
    }
    return total;
}

/* CRC-16/CCITT-FALSE */
static uint16_t crc_of(const uint8_t *bytes, uint8_t count) {
    uint16_t crc = 0xFFFF;
    while (count--) {
        crc ^= (uint16_t)((uint16_t)*bytes++ << 8);
        for (uint8_t bit = 0; bit < 8; bit++)
            crc = (uint16_t)(crc & 0x8000u ? (uint16_t)(crc << 1) ^ 0x1021u : (uint16_t)(crc << 1));
    }
    return crc;
}

static uint32_t get(const uint8_t *bytes, uint8_t size) {
    uint32_t value = 0;
    while (size--) value = value << 8 | bytes[size];
    return value;
}

static void put(uint8_t *bytes, uint32_t value, uint8_t size) {
    for (uint8_t n = 0; n < size; n++, value >>= 8) bytes[n] = (uint8_t)value;
}

/* `frame` holds the payload from 1 + HEAD on. Its first byte is left free for COBS, which within
 * one block only replaces each zero by the distance to the next. */
static void send(cosim_link *link, uint8_t type, uint8_t *frame, uint8_t payload) {
    uint8_t end = (uint8_t)(1 + HEAD + payload), last = 0;
    frame[1] = type;
    put(frame + 2, link->sequence, 2);
    put(frame + 4, link->time_us, 4);
    put(frame + end, crc_of(frame + 1, (uint8_t)(end - 1)), CRC);
    end = (uint8_t)(end + CRC);
    frame[end] = 0;
    for (uint8_t n = 1; n <= end; n++) {
        if (frame[n]) continue;
        frame[last] = (uint8_t)(n - last);
        last = n;
    }
    link->write(frame, (size_t)end + 1);
}

/* Undoes that in place. The frame then starts at its second byte. */
static bool unstuff(uint8_t *frame, uint8_t length) {
    uint16_t place = 0;
    while (place < length) {
        uint8_t distance = frame[place];
        frame[place] = 0;
        place += distance;
    }
    return place == length;
}

static void send_layout(cosim_link *link) {
    uint8_t frame[COSIM_LINK_FRAME], *text = frame + 1 + HEAD;
    size_t in = strlen(link->in_types), out = strlen(link->out_types);
    memcpy(text, link->in_types, in);
    text[in] = '>';
    memcpy(text + in + 1, link->out_types, out);
    send(link, HELLO, frame, (uint8_t)(in + 1 + out));
}

static void read_values(cosim_link *link, const uint8_t *payload) {
    for (uint8_t n = 0; link->in_types[n]; n++) {
        char type = link->in_types[n];
        uint32_t sign = type == 'b' ? 0x80u : type == 'h' ? 0x8000u : 0u;
        link->in[n].u = (get(payload, size_of(type)) ^ sign) - sign;
        payload += size_of(type);
    }
}

static bool take_frame(cosim_link *link, uint8_t length, uint32_t now_ms) {
    const uint8_t *body = link->frame + 1;
    if (length < 1 + HEAD + CRC || !unstuff(link->frame, length)) return false;
    uint8_t size = (uint8_t)(length - 1 - CRC), type = body[0];
    if (crc_of(body, size) != get(body + size, CRC)) return false;
    bool has_values = (type == VALUES || type == SAFE) && size - HEAD == payload_size(link->in_types);
    if (type != HELLO && !has_values) return false;

    bool was_running = cosim_link_running(link, now_ms);
    uint32_t time_us = get(body + 3, 4);
    link->step_us = was_running ? time_us - link->time_us : 0;
    link->sequence = (uint16_t)get(body + 1, 2);
    link->time_us = time_us;
    if (type == HELLO) {
        link->state = GREETED;
        send_layout(link);
        return false;
    }
    if (type == SAFE && link->state != NOT_GREETED) {
        read_values(link, body + HEAD);
        link->state = TRIPPED;
    }
    if (link->state == NOT_GREETED || link->state == TRIPPED) {
        uint8_t frame[1 + HEAD + CRC + 1];
        send(link, link->state == TRIPPED ? SAFE : BOOTED, frame, 0);
        return false;
    }
    read_values(link, body + HEAD);
    link->state = RUNNING;
    link->heard_ms = now_ms;
    return true;
}

bool cosim_link_init(cosim_link *link, const char *in_types, const char *out_types,
                     uint32_t watchdog_ms, cosim_write write) {
    memset(link, 0, sizeof *link);
    if (payload_size(in_types) < 0 || payload_size(out_types) < 0) return false;
    link->in_types = in_types;
    link->out_types = out_types;
    link->watchdog_ms = watchdog_ms;
    link->write = write;
    link->state = NOT_GREETED;
    return true;
}

bool cosim_link_receive(cosim_link *link, uint8_t byte, uint32_t now_ms) {
    if (link->state == UNUSABLE) return false;
    if (byte) {
        if (link->length < sizeof link->frame) link->frame[link->length++] = byte;
        else link->overlong = true;
        return false;
    }
    uint8_t length = link->overlong ? 0 : link->length;
    link->length = 0;
    link->overlong = false;
    return take_frame(link, length, now_ms);
}

static uint32_t fitted(cosim_value value, char type) {
    int32_t most = type == 'b' ? 127 : 32767;
    uint32_t largest = type == 'B' ? 0xFFu : 0xFFFFu;
    if (type == 'b' || type == 'h')
        return (uint32_t)(value.i > most ? most : value.i < -most - 1 ? -most - 1 : value.i);
    return (type == 'B' || type == 'H') && value.u > largest ? largest : value.u;
}

void cosim_link_answer(cosim_link *link) {
    uint8_t frame[COSIM_LINK_FRAME], size = 0;
    if (link->state != RUNNING) return;
    for (uint8_t n = 0; link->out_types[n]; n++) {
        char type = link->out_types[n];
        put(frame + 1 + HEAD + size, fitted(link->out[n], type), size_of(type));
        size = (uint8_t)(size + size_of(type));
    }
    send(link, VALUES, frame, size);
}

bool cosim_link_running(cosim_link *link, uint32_t now_ms) {
    if (link->state == RUNNING && now_ms - link->heard_ms > link->watchdog_ms) link->state = TRIPPED;
    return link->state == RUNNING;
}

void cosim_link_trip(cosim_link *link) {
    if (link->state == GREETED || link->state == RUNNING) link->state = TRIPPED;
}
