"""The dig with half the coupling window, on three beds."""

from validation.digs import dig, mean, within
from validation.harness import Check, main

SEEDS = (1, 2, 3)


def validate() -> list[Check]:
    whole, half = payloads(sleep=False)
    payloads(sleep=True)
    return [within("mean payload with half the window", whole, 0.05, half)]


def payloads(sleep: bool) -> tuple[float, float]:
    state = "asleep" if sleep else "awake"
    whole = mean([dig(seed, sleep) for seed in SEEDS], "payload", f"{state}, 1 ms")
    half = mean([dig(seed, sleep, window=0.0005) for seed in SEEDS], "payload", f"{state}, 0.5 ms")
    return whole, half


if __name__ == "__main__":
    main(validate)
