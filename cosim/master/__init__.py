"""The master: launches and supervises solvers, steps them, and feeds the recorder. No physics."""
