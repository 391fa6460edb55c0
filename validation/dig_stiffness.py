"""The dig with grains ten times as stiff, which must lift the same within 3 %."""

from validation.digs import compared, mean, on_beds
from validation.harness import Check, main

BEDS = 8


def validate() -> list[Check]:
    given = on_beds(BEDS, size=0.25, light=False, sleep=True)
    stiff = on_beds(BEDS, size=0.25, light=False, sleep=True, modulus=1e9)
    for label, digs in (("100 MPa", given), ("1 GPa", stiff)):
        mean(digs, "mean_overlap", label)
    return [
        compared("1 GPa", given, stiff, "payload", 0.03),
        compared("1 GPa", given, stiff, "peak_closing_force", 0.10),
    ]


if __name__ == "__main__":
    main(validate)
