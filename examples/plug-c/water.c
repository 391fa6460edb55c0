/* Still water: it buoys up each coupled sphere, and damps its motion. */
#include <math.h>

#include "cosim.h"

static const char SETTINGS[] = COSIM_JSON({"properties": {
    "density": {"type": "number", "x-unit": "kg/m^3", "exclusiveMinimum": 0, "default": 1000}
}});
static const char COUPLING[] = COSIM_JSON({"properties": {
    "damping": {"type": "number", "x-unit": "N*s/m", "minimum": 0, "default": 0}
}});

/* The part of a sphere that lies below the surface. */
static double wet_volume(double radius, double height_over_surface) {
    double depth = fmin(fmax(radius - height_over_surface, 0), 2 * radius);
    return acos(-1) * depth * depth * (radius - depth / 3);
}

static int is_centred_sphere(const cosim_coupled_body *body) {
    if (body->shape_count != 1 || body->shapes[0].type != COSIM_SPHERE) return 0;
    const double *at = body->shapes[0].position;
    return hypot(hypot(at[0], at[1]), at[2]) < 1e-9 * body->shapes[0].size[0];
}

/* Sets the body's mean wrench over the window, and returns the volume that it displaces. */
static double load(const cosim_context *run, cosim_coupled_body *body, double level) {
    const cosim_marker *marker = &body->marker;
    /* The marker holds at the window's start and moves on, so take the force at its middle. */
    double z = marker->position[2] + marker->velocity[2] * run->window / 2;
    double volume = wet_volume(body->shapes[0].size[0] / 2, z - level);
    double damping = volume > 0 ? cosim_number(body->settings, "damping") : 0;
    for (int axis = 0; axis < 3; axis++)
        body->wrench.force[axis] = -damping * marker->velocity[axis];
    body->wrench.force[2] -= cosim_number(run->settings, "density") * volume * run->gravity[2];
    return volume;
}

int main(void) {
    cosim_solver *solver = cosim_open("water 1.0", SETTINGS, COUPLING, 0);
    const cosim_context *run = cosim_get_context(solver);
    const double zero = 0, *level = &zero;
    double *displaced = NULL;

    for (cosim_request request; (request = cosim_next(solver)) != COSIM_CLOSE;) {
        if (request == COSIM_DECLARE) {
            level = cosim_add_input(solver, "level", "m", 0, NULL, &zero);
            displaced = cosim_add_output(solver, "displaced", "m^3", 0, NULL);
            cosim_allow_saving(solver, 1); /* it has no state, so there is nothing more to do */
        } else if (request == COSIM_CHECK) {
            for (size_t n = 0; n < run->coupled_count; n++)
                if (!is_centred_sphere(&run->coupled[n]))
                    cosim_refuse(solver, "", "it floats only spheres about their centre of mass.");
        } else if (request == COSIM_INITIALISE || request == COSIM_STEP) {
            *displaced = 0;
            for (size_t n = 0; n < run->coupled_count; n++)
                *displaced += load(run, &run->coupled[n], *level);
        }
    }
    return cosim_close(solver);
}
