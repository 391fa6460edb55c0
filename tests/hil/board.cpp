// As much of an Arduino as the sketch needs, with its serial port on standard input and output.
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum { OUTPUT, LED_BUILTIN };
#define constrain(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))
static void pinMode(int, int) {}
static void digitalWrite(int, bool) {}

// It counts its calls, so that the sketch's clock does not depend on the machine's speed.
static uint32_t millis() {
    static uint32_t calls;
    return ++calls;
}

static struct {
    uint8_t byte;
    void begin(unsigned long) {}
    bool available() {
        if (::read(0, &byte, 1) != 1) exit(0);
        return true;
    }
    uint8_t read() { return byte; }
    void write(const uint8_t *bytes, size_t count) {
        if (::write(1, bytes, count) < 0) exit(0);
    }
} Serial;

#include "firmware.ino"

int main() {
    setup();
    for (;;) loop();
}
