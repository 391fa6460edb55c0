// A crane controller for an Arduino: it lowers a grab, closes it and hoists it.
// It is the program of `cosim device crane`, and its numbers are illustrative.
#include "cosim_link.h"

#ifndef WATCHDOG_MS
#define WATCHDOG_MS 500
#endif

const unsigned long BAUD = 115200;  // as in the scenario
const float ACCELERATION = 2.0f;    // m/s^2
const uint32_t SETTLING_US = 600000;
const uint32_t LONGEST_BITE_US = 1000000;  // a pinched lump can keep the lips apart for good

enum { ENABLE, OPENING, HINGE_HEIGHT, HOISTING_TENSION };  // -, rad, m, kN
enum { CLOSING_SPEED, HOISTING_SPEED, PHASE, UPTIME };     // mm/s, mm/s, -, ms
enum { LOWERING, RESTING, CLOSING, CLOSING_SLOWLY, HOISTING, HOLDING };

// For each phase, the speeds of the closing and the hoisting ropes in m/s. Positive pays out.
const float TARGETS[][2] = {{1, 1}, {0, 0}, {-2, 0.5f}, {-0.8f, 0}, {-0.8f, -0.8f}, {0, 0}};

cosim_link host;
uint8_t phase = LOWERING;
uint32_t in_phase_us = 0;
float speeds[2] = {0, 0};

void write_bytes(const uint8_t *bytes, size_t count) { Serial.write(bytes, count); }

bool phase_is_over() {
    bool settled = in_phase_us >= SETTLING_US;
    switch (phase) {
    case LOWERING: return settled && host.in[HOISTING_TENSION].f < 15;
    case RESTING: return settled;
    case CLOSING: return host.in[OPENING].f < 0.28f;
    case CLOSING_SLOWLY: return host.in[OPENING].f < 0.14f || in_phase_us >= LONGEST_BITE_US;
    case HOISTING: return host.in[HINGE_HEIGHT].f > 5.9f;
    default: return false;
    }
}

void halt() { speeds[0] = speeds[1] = 0; }

// It goes by the simulated time, so it also works in slow motion.
void control() {
    if (in_phase_us < LONGEST_BITE_US) in_phase_us += host.step_us;
    if (phase_is_over()) {
        phase++;
        in_phase_us = 0;
    }
    float most = ACCELERATION * 1e-6f * host.step_us;
    for (uint8_t n = 0; n < 2; n++)
        speeds[n] = constrain(TARGETS[phase][n], speeds[n] - most, speeds[n] + most);
}

void setup() {
    pinMode(LED_BUILTIN, OUTPUT);
    Serial.begin(BAUD);
    cosim_link_init(&host, "Bfff", "hhBI", WATCHDOG_MS, write_bytes);
}

void loop() {
    if (Serial.available() && cosim_link_receive(&host, Serial.read(), millis())) {
        if (host.in[ENABLE].u) control();
        else halt();
        host.out[CLOSING_SPEED].i = lround(1000 * speeds[0]);
        host.out[HOISTING_SPEED].i = lround(1000 * speeds[1]);
        host.out[PHASE].u = phase;
        host.out[UPTIME].u = millis();
        cosim_link_answer(&host);
    }
    bool running = cosim_link_running(&host, millis());
    if (!running) halt();
    digitalWrite(LED_BUILTIN, running);
}
