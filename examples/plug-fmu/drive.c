/* A winch drive as an FMU for FMI 2 co-simulation: a speed controller, a motor whose torque is
 * limited, and the drum's inertia. It stands for a model exported from another tool. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fmi2Functions.h"

/* The value references of modelDescription.xml. */
enum {
    SPEED_COMMAND,
    LOAD_TORQUE,
    SPEED,
    TORQUE,
    TORQUE_LIMIT,
    INERTIA,
    DRUM_RADIUS,
    RESPONSE_TIME,
    VARIABLES
};
static const double START[VARIABLES] = {0, 0, 0, 0, 150, 4000, 0.6, 0.05};

/* The FMU's torques are in kN*m and hold the load up; its speeds are the rope's, paying out. */
static void control(double *v) {
    double shortfall = (v[SPEED_COMMAND] - v[SPEED]) / v[DRUM_RADIUS];
    double wanted = v[LOAD_TORQUE] - v[INERTIA] * shortfall / v[RESPONSE_TIME] / 1000;
    v[TORQUE] = fmin(fmax(wanted, -v[TORQUE_LIMIT]), v[TORQUE_LIMIT]);
}

fmi2Status fmi2DoStep(fmi2Component c, fmi2Real time, fmi2Real step, fmi2Boolean final) {
    double *v = c;
    control(v);
    v[SPEED] += step * v[DRUM_RADIUS] * 1000 * (v[LOAD_TORQUE] - v[TORQUE]) / v[INERTIA];
    return fmi2OK;
}

/* ---- The rest is FMI's bookkeeping. An instance and a saved state are both just the values. ----
 */

static void *copy_of(const void *values, void *place) {
    place = place ? place : malloc(sizeof START);
    return place ? memcpy(place, values, sizeof START) : NULL;
}

const char *fmi2GetTypesPlatform(void) { return fmi2TypesPlatform; }
const char *fmi2GetVersion(void) { return fmi2Version; }

fmi2Component fmi2Instantiate(fmi2String name, fmi2Type type, fmi2String guid, fmi2String resources,
                              const fmi2CallbackFunctions *calls, fmi2Boolean shown,
                              fmi2Boolean log) {
    return copy_of(START, NULL);
}

void fmi2FreeInstance(fmi2Component c) { free(c); }

fmi2Status fmi2GetReal(fmi2Component c, const fmi2ValueReference at[], size_t n, fmi2Real out[]) {
    for (size_t k = 0; k < n; k++) {
        if (at[k] >= VARIABLES) return fmi2Error;
        out[k] = ((double *)c)[at[k]];
    }
    return fmi2OK;
}

fmi2Status fmi2SetReal(fmi2Component c, const fmi2ValueReference at[], size_t n,
                       const fmi2Real in[]) {
    for (size_t k = 0; k < n; k++) {
        if (at[k] >= VARIABLES) return fmi2Error;
        ((double *)c)[at[k]] = in[k];
    }
    return fmi2OK;
}

#define FUNCTION(name, succeeds, ...)                                                              \
    fmi2Status fmi2##name(fmi2Component c, __VA_ARGS__) { return (succeeds) ? fmi2OK : fmi2Error; }
#define REFERENCES const fmi2ValueReference at[], size_t n

fmi2Status fmi2EnterInitializationMode(fmi2Component c) { return fmi2OK; }
fmi2Status fmi2ExitInitializationMode(fmi2Component c) { return control(c), fmi2OK; }
fmi2Status fmi2Terminate(fmi2Component c) { return fmi2OK; }
fmi2Status fmi2Reset(fmi2Component c) { return copy_of(START, c), fmi2OK; }
fmi2Status fmi2CancelStep(fmi2Component c) { return fmi2Error; }
FUNCTION(SetDebugLogging, 1, fmi2Boolean on, size_t n, const fmi2String categories[])
FUNCTION(SetupExperiment, 1, fmi2Boolean a, fmi2Real tolerance, fmi2Real start, fmi2Boolean b,
         fmi2Real stop)
FUNCTION(GetFMUstate, *state = copy_of(c, *state), fmi2FMUstate *state)
FUNCTION(SetFMUstate, copy_of(state, c), fmi2FMUstate state)
FUNCTION(FreeFMUstate, (free(*state), *state = NULL, 1), fmi2FMUstate *state)
FUNCTION(SerializedFMUstateSize, *size = sizeof START, fmi2FMUstate state, size_t *size)
FUNCTION(SerializeFMUstate, n == sizeof START && copy_of(state, bytes), fmi2FMUstate state,
         fmi2Byte bytes[], size_t n)
FUNCTION(DeSerializeFMUstate, n == sizeof START && (*state = copy_of(bytes, *state)),
         const fmi2Byte bytes[], size_t n, fmi2FMUstate *state)
FUNCTION(GetInteger, !n, REFERENCES, fmi2Integer values[])
FUNCTION(GetBoolean, !n, REFERENCES, fmi2Boolean values[])
FUNCTION(GetString, !n, REFERENCES, fmi2String values[])
FUNCTION(SetInteger, !n, REFERENCES, const fmi2Integer values[])
FUNCTION(SetBoolean, !n, REFERENCES, const fmi2Boolean values[])
FUNCTION(SetString, !n, REFERENCES, const fmi2String values[])
FUNCTION(SetRealInputDerivatives, 0, REFERENCES, const fmi2Integer order[], const fmi2Real values[])
FUNCTION(GetRealOutputDerivatives, 0, REFERENCES, const fmi2Integer order[], fmi2Real values[])
FUNCTION(GetDirectionalDerivative, 0, REFERENCES, const fmi2ValueReference known[], size_t m,
         const fmi2Real seed[], fmi2Real values[])
FUNCTION(GetStatus, 0, const fmi2StatusKind kind, fmi2Status *value)
FUNCTION(GetRealStatus, 0, const fmi2StatusKind kind, fmi2Real *value)
FUNCTION(GetIntegerStatus, 0, const fmi2StatusKind kind, fmi2Integer *value)
FUNCTION(GetBooleanStatus, 0, const fmi2StatusKind kind, fmi2Boolean *value)
FUNCTION(GetStringStatus, 0, const fmi2StatusKind kind, fmi2String *value)
