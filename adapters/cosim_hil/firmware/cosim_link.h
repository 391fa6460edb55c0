/* The device's end of cosim's binary link: C99, with no heap, no clock and no library but memcpy.
 *
 * Give each byte that arrives to cosim_link_receive. When it returns true, read `in`, set `out`
 * and call cosim_link_answer. Drive nothing unless cosim_link_running returns true.
 */
#ifndef COSIM_LINK_H
#define COSIM_LINK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each way, and at most 60. Define it for both this file and cosim_link.c, or change it here. */
#ifndef COSIM_LINK_CHANNELS
#define COSIM_LINK_CHANNELS 16
#endif
#define COSIM_LINK_FRAME (4 * COSIM_LINK_CHANNELS + 11)

/* A count on the wire: `f` for float32, `i` for the signed types and `u` for the unsigned. */
typedef union {
    float f;
    int32_t i;
    uint32_t u;
} cosim_value;

typedef void (*cosim_write)(const uint8_t *bytes, size_t count);

typedef struct {
    cosim_value in[COSIM_LINK_CHANNELS];  /* from the host, in the order of its `send` */
    cosim_value out[COSIM_LINK_CHANNELS]; /* to the host, in the order of its `receive` */
    uint32_t step_us; /* the simulated time since the frame before; 0 for the first of a run */

    /* The rest is private. */
    const char *in_types, *out_types;
    cosim_write write;
    uint32_t watchdog_ms, heard_ms, time_us;
    uint16_t sequence;
    uint8_t state, length;
    bool overlong;
    uint8_t frame[COSIM_LINK_FRAME];
} cosim_link;

/* The types are a letter for each channel: b, h, i for int8, 16, 32; B, H, I for the unsigned; f
 * for float32. The host refuses a device whose types differ from its scenario's. Returns false for
 * another letter or too many channels; the link then stays silent. */
bool cosim_link_init(cosim_link *link, const char *in_types, const char *out_types,
                     uint32_t watchdog_ms, cosim_write write);

/* Whether this byte completes a frame of new values. `now_ms` may wrap round. */
bool cosim_link_receive(cosim_link *link, uint8_t byte, uint32_t now_ms);

/* Send `out`. A value beyond its type is sent as the nearest that fits. */
void cosim_link_answer(cosim_link *link);

/* False before the first values, after the host's safe frame, and once the watchdog has tripped.
 * After those two it stays false until the host greets the device again. */
bool cosim_link_running(cosim_link *link, uint32_t now_ms);

/* Go to the safe state, as for an emergency stop. The host does too, at its next frame. */
void cosim_link_trip(cosim_link *link);

#ifdef __cplusplus
}
#endif
#endif
