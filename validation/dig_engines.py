"""The dig on the other engines, against the default ones on the same bed."""

from validation.digs import dig, within
from validation.harness import Check, main

ENGINES = {
    "MuJoCo": {"multibody": "mujoco"},
    "LIGGGHTS": {"engine": "liggghts"},
    "LIGGGHTS on 2 ranks": {"engine": "liggghts", "ranks": 2},
}


def validate() -> list[Check]:
    default = dig()["payload"]
    return [
        within(f"payload with {name}", default, 0.05, dig(**changes)["payload"])
        for name, changes in ENGINES.items()
    ]


if __name__ == "__main__":
    main(validate)
