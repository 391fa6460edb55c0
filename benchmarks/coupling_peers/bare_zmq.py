"""The least that a master can do: ROUTER to two DEALERs over ipc, one raw frame each way."""

import subprocess
import sys
import time

import zmq

MARKERS, WRENCHES = bytes(3 * 13 * 8), bytes(3 * 6 * 8)


def solver(endpoint: str, name: str) -> None:
    reply = MARKERS if name == "rig" else WRENCHES
    with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
        socket.identity = name.encode()
        socket.connect(endpoint)
        socket.send(reply)
        while socket.recv():
            socket.send(reply)


def master(endpoint: str, scheme: str, steps: str) -> None:
    with zmq.Context() as context, context.socket(zmq.ROUTER) as socket:
        socket.bind(endpoint)
        command = [sys.executable, __file__, "solver", endpoint]
        solvers = [subprocess.Popen([*command, name]) for name in ("rig", "bed")]
        latest = dict(socket.recv_multipart() for _ in solvers)
        start = time.perf_counter()
        for _ in range(int(steps)):
            socket.send_multipart([b"bed", latest[b"rig"]])
            if scheme == "staggered":
                _, latest[b"bed"] = socket.recv_multipart()
            socket.send_multipart([b"rig", latest[b"bed"]])
            for _ in range(1 if scheme == "staggered" else 2):
                name, latest[name] = socket.recv_multipart()
        print((time.perf_counter() - start) / int(steps))
        for name in latest:
            socket.send_multipart([name, b""])
        for process in solvers:
            process.wait()


if __name__ == "__main__":
    {"master": master, "solver": solver}[sys.argv[1]](*sys.argv[2:])
