"""The dig with resting regions asleep, against the same five beds awake."""

from validation.digs import dig, mean, within
from validation.harness import Check, main

SEEDS = range(1, 6)


def validate() -> list[Check]:
    awake, asleep = ([dig(seed, sleep) for seed in SEEDS] for sleep in (False, True))
    return [
        within(f"mean {name}", mean(awake, name, "awake"), 0.03, mean(asleep, name, "asleep"))
        for name in ("payload", "peak_closing_force")
    ]


if __name__ == "__main__":
    main(validate)
