/* The part of MessagePack that the protocol uses. Having it here leaves libzmq the only library
 * to install. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

const char *const cosim__dtype_names[] = {"float64", "float32", "bool",  "int8",
                                          "int16",   "int32",   "int64", "uint8",
                                          "uint16",  "uint32",  "uint64"};
const size_t cosim__dtype_sizes[] = {8, 4, 1, 1, 2, 4, 8, 1, 2, 4, 8};

static const Value NOTHING = {ABSENT, 0, 0, 0, NULL, NULL};

static void *needed(void *memory) {
    if (!memory) {
        fputs("cosim: out of memory.\n", stderr);
        exit(1);
    }
    return memory;
}

void *cosim__allocate(size_t count, size_t size) { return needed(calloc(count ? count : 1, size)); }

/* ---- Writing ---- */

static unsigned char *extend(Buffer *out, size_t size) {
    if (size > out->capacity - out->size || !out->bytes) {
        int fits = size < SIZE_MAX / 4 && out->size < SIZE_MAX / 4;
        out->capacity = 2 * (out->size + size) + 64;
        out->bytes = needed(fits ? realloc(out->bytes, out->capacity) : NULL);
    }
    out->size += size;
    return out->bytes + out->size - size;
}

void cosim__append(Buffer *out, const void *bytes, size_t size) {
    if (size) memcpy(extend(out, size), bytes, size);
}

void cosim__copy_numbers(void *to, const void *from, size_t count, size_t size) {
    const uint16_t one = 1;
    if (*(const unsigned char *)&one) {
        if (count) memcpy(to, from, count * size);
        return;
    }
    for (size_t n = 0; n < count * size; n++)
        ((unsigned char *)to)[n] =
            ((const unsigned char *)from)[n - n % size + size - 1 - n % size];
}

void cosim__append_numbers(Buffer *out, const void *values, size_t count, size_t size) {
    cosim__copy_numbers(extend(out, count * size), values, count, size);
}

static void put_tagged(Buffer *out, unsigned tag, uint64_t number, int bytes) {
    unsigned char *at = extend(out, 1 + (size_t)bytes);
    *at++ = (unsigned char)tag;
    while (bytes--) *at++ = (unsigned char)(number >> 8 * bytes);
}

void cosim__put_nil(Buffer *out) { put_tagged(out, 0xc0, 0, 0); }

void cosim__put_boolean(Buffer *out, int value) { put_tagged(out, value ? 0xc3 : 0xc2, 0, 0); }

void cosim__put_integer(Buffer *out, int64_t value) {
    if (value >= 0 && value < 128) put_tagged(out, (unsigned)value, 0, 0);
    else put_tagged(out, 0xd3, (uint64_t)value, 8);
}

void cosim__put_real(Buffer *out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, 8);
    put_tagged(out, 0xcb, bits, 8);
}

void cosim__put_reals(Buffer *out, const double *values, size_t count) {
    cosim__put_header(out, ARRAY, count);
    for (size_t n = 0; n < count; n++) cosim__put_real(out, values[n]);
}

void cosim__put_header(Buffer *out, Kind kind, size_t size) {
    if ((uint64_t)size >> 32) {
        fputs("cosim: one array cannot hold 4 GiB or more. Split it.\n", stderr);
        exit(1);
    }
    if (kind == BINARY) put_tagged(out, 0xc6, size, 4);
    else if (size < (kind == TEXT ? 32u : 16u))
        put_tagged(out,
                   (kind == TEXT    ? 0xa0u
                    : kind == ARRAY ? 0x90u
                                    : 0x80u) |
                       (unsigned)size,
                   0, 0);
    else put_tagged(out, kind == TEXT ? 0xdb : kind == ARRAY ? 0xdd : 0xdf, size, 4);
}

void cosim__put_text(Buffer *out, const char *text) {
    size_t length = text ? strlen(text) : 0;
    cosim__put_header(out, TEXT, length);
    cosim__append(out, text, length);
}

void cosim__put_pair(Buffer *out, const char *key, const char *text) {
    cosim__put_text(out, key);
    cosim__put_text(out, text);
}

void cosim__put_list(Buffer *out, const char *key, Kind kind, const List *list) {
    cosim__put_text(out, key);
    cosim__put_header(out, kind, list->count);
    cosim__append(out, list->items.bytes, list->items.size);
}

/* A width of 0 gives an array with one axis. */
void cosim__put_array(Buffer *out, cosim_dtype dtype, const void *values, size_t rows, int width) {
    size_t count = width ? rows * (size_t)width : rows;
    cosim__put_header(out, MAP, 3);
    cosim__put_pair(out, "dtype", cosim__dtype_names[dtype]);
    cosim__put_text(out, "shape");
    cosim__put_header(out, ARRAY, width ? 2 : 1);
    cosim__put_integer(out, (int64_t)rows);
    if (width) cosim__put_integer(out, width);
    cosim__put_text(out, "data");
    cosim__put_header(out, BINARY, count * cosim__dtype_sizes[dtype]);
    cosim__append_numbers(out, values, count, cosim__dtype_sizes[dtype]);
}

/* ---- Reading ---- */

/* For the tags 0xc0 to 0xdf: the kind, and how many bytes of number or length follow. */
static const struct {
    Kind kind;
    unsigned char bytes;
} TAGS[32] = {{NIL, 0},     {ABSENT, 0},  {BOOLEAN, 0}, {BOOLEAN, 0}, {BINARY, 1},  {BINARY, 2},
              {BINARY, 4},  {OTHER, 1},   {OTHER, 2},   {OTHER, 4},   {REAL, 4},    {REAL, 8},
              {INTEGER, 1}, {INTEGER, 2}, {INTEGER, 4}, {INTEGER, 8}, {INTEGER, 1}, {INTEGER, 2},
              {INTEGER, 4}, {INTEGER, 8}, {OTHER, 0},   {OTHER, 0},   {OTHER, 0},   {OTHER, 0},
              {OTHER, 0},   {TEXT, 1},    {TEXT, 2},    {TEXT, 4},    {ARRAY, 2},   {ARRAY, 4},
              {MAP, 2},     {MAP, 4}};

static double real_from(uint64_t bits, size_t bytes) {
    uint32_t half = (uint32_t)bits;
    float single;
    double full;
    memcpy(&single, &half, 4);
    memcpy(&full, &bits, 8);
    return bytes == 4 ? single : full;
}

static Value read_at(const unsigned char *at, const unsigned char *end) {
    Value value = NOTHING;
    uint64_t number = 0;
    size_t bytes = 0;
    if (at == end) return NOTHING;
    unsigned tag = *at++;
    if (tag < 0x80 || tag >= 0xe0) {
        value.kind = INTEGER;
        number = tag < 0x80 ? tag : (uint64_t)tag - 256;
    } else if (tag < 0xc0) {
        value.kind = tag < 0x90 ? MAP : tag < 0xa0 ? ARRAY : TEXT;
        number = tag & (tag < 0xa0 ? 15 : 31);
    } else {
        value.kind = TAGS[tag - 0xc0].kind;
        bytes = TAGS[tag - 0xc0].bytes;
        if (value.kind == ABSENT || bytes > (size_t)(end - at)) return NOTHING;
        if (tag >= 0xd0 && tag <= 0xd3 && *at & 0x80) number = UINT64_MAX; /* the sign */
        for (size_t n = 0; n < bytes; n++) number = number << 8 | *at++;
    }
    value.body = at;
    value.end = end;
    if (value.kind == BOOLEAN) {
        value.integer = tag & 1;
    } else if (value.kind == INTEGER) {
        memcpy(&value.integer, &number, 8);
        value.real = (double)value.integer;
        if (tag == 0xcf && value.integer < 0) value.kind = OTHER;
    } else if (value.kind == REAL) {
        value.real = real_from(number, bytes);
    } else {
        if (value.kind == OTHER) number = 1 + (bytes ? number : (uint64_t)1 << (tag - 0xd4));
        /* Each entry takes a byte at least, so this bounds the size of containers too. */
        if (number > (uint64_t)(end - at)) return NOTHING;
        value.size = (size_t)number;
    }
    return value;
}

/* Where a value ends, or NULL. It counts instead of recursing, so nesting cannot use up the stack.
 */
static const unsigned char *end_of(Value value) {
    for (uint64_t pending = 1; value.kind != ABSENT;) {
        const unsigned char *at = value.body;
        if (value.kind == ARRAY) pending += value.size;
        else if (value.kind == MAP) pending += 2 * (uint64_t)value.size;
        else at += value.size;
        if (--pending == 0) return at;
        value = read_at(at, value.end);
    }
    return NULL;
}

Value cosim__parse(const void *bytes, size_t size) {
    if (!size) return NOTHING;
    Value value = read_at(bytes, (const unsigned char *)bytes + size);
    return end_of(value) == value.end ? value : NOTHING;
}

Value cosim__first(Value container) {
    int filled = (container.kind == ARRAY || container.kind == MAP) && container.size;
    return filled ? read_at(container.body, container.end) : NOTHING;
}

Value cosim__after(Value value) {
    const unsigned char *at = end_of(value);
    return at ? read_at(at, value.end) : NOTHING;
}

Value cosim__lookup(Value map, const char *key, size_t length) {
    Value name = cosim__first(map);
    for (size_t n = 0; map.kind == MAP && n < map.size; n++) {
        Value value = cosim__after(name);
        if (name.kind == TEXT && name.size == length && !memcmp(name.body, key, length))
            return value;
        name = cosim__after(value);
    }
    return NOTHING;
}

Value cosim__get(Value map, const char *key) { return cosim__lookup(map, key, strlen(key)); }

int cosim__is(Value value, const char *text) {
    return value.kind == TEXT && value.size == strlen(text) &&
           !memcmp(value.body, text, value.size);
}

int cosim__get_reals(Value array, double *values, size_t count) {
    if (array.kind != ARRAY || array.size != count) return 0;
    Value item = cosim__first(array);
    for (size_t n = 0; n < count; n++, item = cosim__after(item)) {
        if (item.kind != REAL && item.kind != INTEGER) return 0;
        values[n] = item.real;
    }
    return 1;
}

const void *cosim__get_array(Value array, cosim_dtype dtype, size_t *count) {
    Value shape = cosim__get(array, "shape"), data = cosim__get(array, "data");
    Value extent = cosim__first(shape);
    double elements = 1; /* a double cannot wrap round, and is exact far beyond any frame's size */
    if (!cosim__is(cosim__get(array, "dtype"), cosim__dtype_names[dtype])) return NULL;
    if (shape.kind != ARRAY || data.kind != BINARY) return NULL;
    for (size_t n = 0; n < shape.size; n++, extent = cosim__after(extent)) {
        if (extent.kind != INTEGER || extent.integer < 0) return NULL;
        elements *= extent.real;
    }
    if (elements * (double)cosim__dtype_sizes[dtype] != (double)data.size) return NULL;
    *count = data.size / cosim__dtype_sizes[dtype];
    return data.body;
}
