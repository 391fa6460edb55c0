/* What a running solver does beside its port values: messages, saved state and remarks. */
#include "internal.h"

static int64_t nanoseconds(cosim_solver *solver, double seconds) {
    if (seconds > -9e9 && seconds < 9e9)
        return (int64_t)(seconds * 1e9 + (seconds < 0 ? -0.5 : 0.5));
    cosim_fail(solver, "the solver stamps a message or event with a time that is not finite.");
    return 0;
}

/* ---- Messages ---- */

const cosim_message *cosim_receive(cosim_solver *solver) {
    if (!solver->posts_left) return NULL;
    Value post = solver->next_post;
    Value port = cosim__get(post, "port"), data = cosim__get(post, "data");
    solver->posts_left--;
    solver->next_post = cosim__after(post);
    solver->port_name.size = 0;
    cosim__append(&solver->port_name, port.body, port.size);
    cosim__append(&solver->port_name, "", 1);
    solver->message.port = (const char *)solver->port_name.bytes;
    solver->message.time = cosim__get(post, "time").real / 1e9;
    solver->message.data = data.body;
    solver->message.size = data.size;
    return &solver->message;
}

void cosim_send(cosim_solver *solver, const char *port, double time, const void *data,
                size_t size) {
    Buffer *out = &solver->posts.items;
    solver->posts.count++;
    cosim__put_header(out, MAP, 3);
    cosim__put_pair(out, "port", port);
    cosim__put_text(out, "time");
    cosim__put_integer(out, nanoseconds(solver, time));
    cosim__put_text(out, "data");
    cosim__put_header(out, BINARY, size);
    cosim__append(out, data, size);
}

/* ---- Saved state ---- */

static int usable(cosim_solver *solver, cosim_request request, const char *name,
                  cosim_dtype dtype) {
    if (solver->open_request != request)
        cosim__failf(solver, "the solver saves or restores \"%s\" without being asked to.", name);
    else if ((unsigned)dtype > COSIM_UINT64)
        cosim__failf(solver, "the saved array \"%s\" needs a cosim_dtype.", name);
    return !solver->error;
}

void cosim_allow_saving(cosim_solver *solver, int version) {
    if (version < 1 || solver->open_request != COSIM_DECLARE)
        cosim_fail(solver, "cosim_allow_saving() belongs in COSIM_DECLARE, with a version from 1.");
    solver->state_version = version;
}

void cosim_save(cosim_solver *solver, const char *name, cosim_dtype dtype, const void *values,
                size_t count) {
    if (!usable(solver, COSIM_SAVE, name, dtype)) return;
    solver->saved.count++;
    cosim__put_text(&solver->saved.items, name);
    cosim__put_array(&solver->saved.items, dtype, values, count, 0);
}

static Value saved_array(const cosim_solver *solver, const char *name) {
    return cosim__get(cosim__get(solver->request, "arrays"), name);
}

size_t cosim_saved_count(cosim_solver *solver, const char *name) {
    size_t count = 0;
    if (!usable(solver, COSIM_RESTORE, name, COSIM_FLOAT64)) return 0;
    for (int dtype = 0; dtype <= COSIM_UINT64; dtype++)
        if (cosim__get_array(saved_array(solver, name), (cosim_dtype)dtype, &count)) return count;
    cosim__failf(solver, "the saved state has no array \"%s\".", name);
    return 0;
}

void cosim_restore(cosim_solver *solver, const char *name, cosim_dtype dtype, void *values,
                   size_t count) {
    size_t saved = 0;
    if (!usable(solver, COSIM_RESTORE, name, dtype)) return;
    const void *bytes = cosim__get_array(saved_array(solver, name), dtype, &saved);
    if (bytes && saved == count)
        cosim__copy_numbers(values, bytes, count, cosim__dtype_sizes[dtype]);
    else cosim__failf(solver, "the saved state has no array \"%s\" of this type and length.", name);
}

/* ---- Remarks, which are allowed only while a request is open ---- */

void cosim_event(cosim_solver *solver, cosim_level level, const char *code, const char *text,
                 const char *subject, const double *time) {
    if (solver->open_request == COSIM_CLOSE) return;
    Buffer *out = cosim__begin(solver, "event", time ? 5 : 4);
    cosim__put_pair(out, "code", code);
    cosim__put_pair(out, "text", text);
    cosim__put_pair(out, "level",
                    level == COSIM_NOTE   ? "note"
                    : level == COSIM_INFO ? "info"
                                          : "warning");
    cosim__put_pair(out, "subject", subject);
    if (time) {
        cosim__put_text(out, "time");
        cosim__put_integer(out, nanoseconds(solver, *time));
    }
    cosim__transmit(solver->link, out);
}

void cosim_progress(cosim_solver *solver, const char *activity, double fraction) {
    if (solver->open_request == COSIM_CLOSE) return;
    Buffer *out = cosim__begin(solver, "progress", fraction >= 0 ? 2 : 1);
    cosim__put_pair(out, "activity", activity);
    if (fraction >= 0) {
        cosim__put_text(out, "fraction");
        cosim__put_real(out, fraction);
    }
    cosim__transmit(solver->link, out);
}

void cosim_finish(cosim_solver *solver) { solver->finished = 1; }
