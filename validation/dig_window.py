"""The dig with half the coupling window, on three beds."""

from validation.digs import dig, mean, within
from validation.harness import Check, main

SEEDS = (1, 2, 3)


def validate() -> list[Check]:
    whole = mean([dig(seed, sleep=True) for seed in SEEDS], "payload", "1 ms")
    half = mean([dig(seed, sleep=True, window=0.0005) for seed in SEEDS], "payload", "0.5 ms")
    return [within("mean payload with half the window", whole, 0.05, half)]


if __name__ == "__main__":
    main(validate)
