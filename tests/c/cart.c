/* The solver of schemas/golden/README.md. It is both C99 and C++. */
#include <stdio.h>
#include <string.h>

#include "cosim.h"

static const char SETTINGS[] = COSIM_JSON({
    "type": "object",
    "properties": {
        "mass": {"type": "number", "x-unit": "kg", "exclusiveMinimum": 0},
        "start": {"type": "array", "items": {"type": "number"}, "x-unit": "m", "default": [0, 0, 1]},
        "label": {"type": "string", "default": "cart"},
        "laps": {"type": "integer", "default": -1},
        "loud": {"type": "boolean", "default": false},
        "route": {"x-file": true},
        "cargo": {"type": "object", "additionalProperties": {"type": "number", "x-unit": "kg"}}
    },
    "required": ["mass"]
});
static const char COUPLING[] = COSIM_JSON({
    "type": "object",
    "properties": {"drag": {"type": "number", "x-unit": "N*s/m", "default": 0.25}}
});

enum { LONGEST_TRAIL = 1000 };

static cosim_solver *solver;
static const cosim_context *context;
static const double *push, *gain;
static double *laps_output, *survey, mass, trail[3 * LONGEST_TRAIL];
static size_t trail_rows;
static int64_t laps;
static cosim_body *cart;

static void declare(void) {
    static const double zeros[] = {0, 0, 0}, origin[] = {0, 0, -0.25};
    static const double vertices[] = {0, 0, 0, 1, 0, 0, 0, 2, 0};
    static const int32_t triangles[] = {0, 1, 2};
    const int three = 3, two = 2;
    const cosim_shape shapes[] = {{COSIM_BOX, {2, 1, 0.5}, {0}, {0}, NULL, NULL, 0, 0},
                                  {COSIM_MESH, {0}, {0}, {0}, vertices, triangles, 3, 1},
                                  {COSIM_PLANE, {0}, {0, 0, -1}, {0}, NULL, NULL, 0, 0}};
    cosim_settings *settings = context->settings;
    mass = cosim_number(settings, "mass");
    for (size_t n = 0; n < cosim_count(settings, "cargo"); n++) {
        char key[100];
        snprintf(key, sizeof key, "cargo.%s", cosim_key(settings, "cargo", n));
        mass += cosim_number(settings, key);
        cosim_event(solver, COSIM_NOTE, "note", cosim_key(settings, "cargo", n), NULL, NULL);
    }
    if (mass > 1000) cosim_refuse(solver, "mass", "the track bears 1000 kg. Use less.");
    if (cosim_has(settings, "route"))
        cosim_event(solver, COSIM_NOTE, "note", cosim_file(settings, "route", NULL), NULL, NULL);
    push = cosim_add_input(solver, "push", "N", 1, &three, zeros);
    gain = cosim_add_input(solver, "gain", "", 0, NULL, NULL);
    cart = cosim_add_body(solver, "cart", shapes, 2, origin);
    laps_output = cosim_add_output(solver, "laps", "", 0, NULL);
    survey = cosim_add_mean_output(solver, "survey", "m", 1, &two);
    cosim_add_scenery(solver, "floor", &shapes[2], 1);
    cosim_add_field(solver, "trail", "m", 3, COSIM_FLOAT64, "polyline", NULL);
    cosim_add_message_input(solver, "orders");
    cosim_add_message_output(solver, "echo");
    cosim_allow_saving(solver, 2);
}

static void check(const cosim_coupled_body *body) {
    survey[0] += body->origin_in_marker[2];
    for (size_t n = 0; n < body->shape_count; n++) {
        const cosim_shape *shape = &body->shapes[n];
        survey[0] += shape->size[0];
        for (size_t k = 0; k < shape->triangle_count; k++)
            survey[1] += shape->vertices[3 * shape->triangles[3 * k + 2] + 1];
    }
}

static void step(void) {
    const double h = context->window, middle = context->time + h / 2;
    const cosim_message *message;
    for (int axis = 0; axis < 3; axis++) {
        double a = (*gain * push[axis] + cart->load.force[axis]) / mass + context->gravity[axis];
        cart->marker.position[axis] += cart->marker.velocity[axis] * h + a * h * h / 2;
        cart->marker.velocity[axis] += a * h;
        for (size_t n = 0; n < context->coupled_count; n++) {
            cosim_coupled_body *body = &context->coupled[n];
            body->wrench.force[axis] =
                -cosim_number(body->settings, "drag") * body->marker.velocity[axis];
        }
    }
    while ((message = cosim_receive(solver)))
        if (!strcmp(message->port, "orders"))
            cosim_send(solver, "echo", context->time + h, message->data, message->size);
    if (trail_rows < LONGEST_TRAIL)
        memcpy(&trail[3 * trail_rows++], cart->marker.position, sizeof cart->marker.position);
    *laps_output = (double)++laps;
    if (laps != cosim_integer(context->settings, "laps")) return;
    cosim_finish(solver);
    if (cosim_boolean(context->settings, "loud"))
        cosim_event(solver, COSIM_WARNING, "last_lap", "The cart stops here.",
                    cosim_string(context->settings, "label"), &middle);
}

int main(void) {
    solver = cosim_open("cart 1.0", SETTINGS, COUPLING, 0);
    context = cosim_get_context(solver);
    for (cosim_request request; (request = cosim_next(solver)) != COSIM_CLOSE;) {
        switch (request) {
        case COSIM_DECLARE: declare(); break;
        case COSIM_CHECK:
            for (size_t n = 0; n < context->coupled_count; n++) check(&context->coupled[n]);
            break;
        case COSIM_INITIALISE:
            cosim_progress(solver, "lining up", 0.5);
            cosim_numbers(context->settings, "start", cart->marker.position, 3);
            break;
        case COSIM_STEP: step(); break;
        case COSIM_FRAME: cosim_set_field(solver, "trail", trail, trail_rows); break;
        case COSIM_SAVE:
            cosim_save(solver, "laps", COSIM_INT64, &laps, 1);
            cosim_save(solver, "trail", COSIM_FLOAT64, trail, 3 * trail_rows);
            break;
        case COSIM_RESTORE:
            trail_rows = cosim_saved_count(solver, "trail") / 3 % (LONGEST_TRAIL + 1);
            cosim_restore(solver, "laps", COSIM_INT64, &laps, 1);
            cosim_restore(solver, "trail", COSIM_FLOAT64, trail, 3 * trail_rows);
            break;
        default: break;
        }
    }
    return cosim_close(solver);
}
