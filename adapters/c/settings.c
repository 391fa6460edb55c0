/* Reading settings by their dotted paths. */
#include <stdlib.h>
#include <string.h>

#include "internal.h"

static Value item_at(Value array, size_t index) {
    Value item = cosim__first(array);
    while (index--) item = cosim__after(item);
    return item;
}

/* Walks the values and the schema together, so that each level can fall back on its default. */
static Value find(const cosim_settings *settings, const char *key) {
    Value value = settings->values, schema = settings->schema;
    while (*key) {
        size_t length = strcspn(key, ".");
        if (value.kind == ARRAY) {
            char *stop;
            unsigned long index = strtoul(key, &stop, 10);
            int within = length && stop == key + length && index < value.size;
            value = within ? item_at(value, index) : cosim__parse(NULL, 0);
            schema = cosim__get(schema, "items");
        } else {
            Value named = cosim__lookup(cosim__get(schema, "properties"), key, length);
            schema = named.kind == MAP ? named : cosim__get(schema, "additionalProperties");
            value = cosim__lookup(value, key, length);
        }
        if (value.kind == ABSENT) value = cosim__get(schema, "default");
        key += length + (key[length] == '.');
    }
    return value;
}

static int expect(cosim_settings *settings, const char *key, int good, const char *otherwise) {
    if (!good && !cosim_has(settings, key))
        otherwise = "the solver reads the setting \"%s\", which is not given and has no default "
                    "in its schema.";
    if (!good) cosim__failf(settings->solver, otherwise, key);
    return good;
}

int cosim_has(cosim_settings *settings, const char *key) {
    Kind kind = find(settings, key).kind;
    return kind != ABSENT && kind != NIL;
}

double cosim_number(cosim_settings *settings, const char *key) {
    Value value = find(settings, key);
    expect(settings, key, value.kind == REAL || value.kind == INTEGER,
           "the solver reads the setting \"%s\" as a number, which it is not.");
    return value.real;
}

int64_t cosim_integer(cosim_settings *settings, const char *key) {
    Value value = find(settings, key);
    expect(settings, key, value.kind == INTEGER,
           "the solver reads the setting \"%s\" as an integer, which it is not.");
    return value.integer;
}

int cosim_boolean(cosim_settings *settings, const char *key) {
    Value value = find(settings, key);
    expect(settings, key, value.kind == BOOLEAN,
           "the solver reads the setting \"%s\" as a boolean, which it is not.");
    return value.integer != 0;
}

const char *cosim_string(cosim_settings *settings, const char *key) {
    Value value = find(settings, key);
    int good = expect(settings, key, value.kind == TEXT,
                      "the solver reads the setting \"%s\" as a string, which it is not.");
    return good ? cosim__keep_text(settings->solver, value.body, value.size) : "";
}

void cosim_numbers(cosim_settings *settings, const char *key, double *values, size_t count) {
    if (!expect(settings, key, cosim__get_reals(find(settings, key), values, count),
                "the setting \"%s\" is not a list of as many numbers as the solver reads."))
        while (count) values[--count] = 0;
}

const char *cosim_file(cosim_settings *settings, const char *key, size_t *size) {
    Value data = cosim__get(find(settings, key), "data");
    int good = expect(settings, key, data.kind == BINARY,
                      "the solver reads the setting \"%s\" as a file, but it is no \"x-file\".");
    if (size) *size = good ? data.size : 0;
    return good ? cosim__keep_text(settings->solver, data.body, data.size) : "";
}

size_t cosim_count(cosim_settings *settings, const char *key) {
    Value value = find(settings, key);
    if (value.kind == ARRAY || value.kind == MAP) return value.size;
    expect(settings, key, !cosim_has(settings, key),
           "the solver counts the entries of the setting \"%s\", which is no list or table.");
    return 0;
}

const char *cosim_key(cosim_settings *settings, const char *key, size_t index) {
    Value table = find(settings, key);
    int within = table.kind == MAP && index < table.size;
    Value name = within ? item_at(table, 2 * index) : cosim__parse(NULL, 0);
    int good = expect(settings, key, name.kind == TEXT,
                      "the solver asks for an entry that the setting \"%s\" does not have.");
    return good ? cosim__keep_text(settings->solver, name.body, name.size) : "";
}
