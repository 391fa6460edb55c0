"""A subset of VAL II, the PUMA's language. In this package, lengths are mm and angles degrees."""
