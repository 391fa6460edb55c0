"""A solver written from schemas/protocol.md with nothing of cosim: a spinning stone, which has the
fault that its argument names.
"""

import math
import os
import random
import struct
import sys
import threading
import time

import msgpack
import zmq

FAULT = sys.argv[1]


def product(a, b):
    (ax, ay, az, aw), (bx, by, bz, bw) = a, b
    return [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]


def inverse(q):
    return [-q[0], -q[1], -q[2], q[3]]


def doubles(values):
    return struct.pack(f"<{len(values)}d", *values)


def array(values, shape):
    return {"dtype": "float64", "shape": shape, "data": doubles(values)}


class Stone:
    def configure(self, request):
        self.window = request["window"] / 1e9
        self.mass = request["settings"].get("mass", 1.0)
        if FAULT == "strict" and "from_a_later_version" in request:
            return {"type": "error", "text": "unexpected key"}
        heat = {"name": "stone.x" if FAULT == "name" else "heat"}
        heat["unit"] = "jules" if FAULT == "unit" else "J"
        fields = [{"name": "spot", "width": 3}]
        ports = {"outputs": [heat], "bodies": [{"name": "stone"}], "fields": fields}
        return {"type": "declare", "can_save": True, **ports}

    def check(self, request):
        return {"type": "done"}

    def conclude(self, request):
        return self.outputs()

    def initialise(self, request):
        self.x, self.q, self.v, self.w = [0, 0, 1], [0, 0, 0, 1], [1, 0, 0], [0, 0, 0]
        self.heat = 0
        self.offset = random.random() if FAULT == "random" else 0
        return self.outputs()

    def step(self, request):
        load, h = struct.unpack("<6d", request["inputs"]), self.window
        self.v = [v + h * f / self.mass for v, f in zip(self.v, load[:3], strict=True)]
        self.w = [w + h * t / self.mass for w, t in zip(self.w, load[3:], strict=True)]
        stride = h / 2 if FAULT == "half step" else h
        self.x = [x + stride * v for x, v in zip(self.x, self.v, strict=True)]
        q = product([*(h * w / 2 for w in self.w), 1], self.q)
        self.q = q if FAULT == "drift" else [part / math.hypot(*q) for part in q]
        self.heat += 1
        if self.heat == 7:
            if FAULT == "crash":
                print("the stone cracked", flush=True)
                os._exit(3)
            if FAULT == "hang":
                time.sleep(600)
            if FAULT == "twice":
                socket.send(msgpack.packb(self.outputs()))
            if FAULT == "nan":
                self.v[1] = math.nan
        return self.outputs()

    def outputs(self):
        x, q, v, w = self.x, self.q, self.v, self.w
        if FAULT == "body axes":
            w = product(product(inverse(q), [*w, 0]), q)[:3]
        w = [math.degrees(part) for part in w] if FAULT == "degrees" else w
        v = {"mm/s": [1000 * part for part in v], "no velocity": [0, 0, 0]}.get(FAULT, v)
        q = {"w first": [q[3], *q[:3]], "inverse": inverse(q), "zeros": [0] * 4}.get(FAULT, q)
        values = [self.heat + self.offset, *x, *q, *v, *w]
        return {"type": "outputs", "outputs": doubles(values[:-1] if FAULT == "short" else values)}

    def frame(self, request):
        if FAULT == "frame disturbs" and self.heat:
            self.heat += 1
        spot = array(self.x, [3, 1] if FAULT == "field" else [1, 3])
        return {"type": "fields", "fields": {"spot": spot}}

    def save(self, request):
        global remembered
        remembered = [*self.x, *self.q, *self.v, *self.w, self.heat]
        if FAULT == "save disturbs":
            self.heat += 1
        return {"type": "state", "version": 1, "arrays": {"all": array(remembered, [14])}}

    def restore(self, request):
        state = list(struct.unpack("<14d", request["arrays"]["all"]["data"]))
        self.x, self.q, self.v, self.w = state[:3], state[3:7], state[7:10], state[10:13]
        if FAULT != "forgets":
            self.heat = remembered[13] if FAULT == "in memory" else state[13]
        return {"type": "done"}


def leave_when_lost(monitor):
    monitor.recv_multipart()
    time.sleep(0.1)
    os._exit(1)


socket = zmq.Context().socket(zmq.DEALER)
if FAULT != "lingers":
    monitor = socket.get_monitor_socket(zmq.EVENT_DISCONNECTED)
    threading.Thread(target=leave_when_lost, args=[monitor], daemon=True).start()
socket.connect(os.environ["COSIM_ENDPOINT"])
schema = {"properties": {"mass": {"type": "number", "x-unit": "kg"}}}
name = "stone" if FAULT == "own name" else os.environ["COSIM_NAME"]
version = 2 if FAULT == "version" else 1
hello = {"type": "hello", "protocol": version, "name": name, "settings_schema": schema}
socket.send(b"hello" if FAULT == "garbage" else msgpack.packb(hello))
stone, remembered = Stone(), [0] * 14
while (request := msgpack.unpackb(socket.recv()))["type"] != "close":
    socket.send(msgpack.packb(getattr(stone, request["type"])(request)))
if FAULT == "early close":
    os._exit(0 if hasattr(stone, "heat") else 5)
os._exit(4 if FAULT == "exit status" else 0)
