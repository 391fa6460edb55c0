"""Many runs of a scenario, and what they tell: sweeps, searches and comparisons."""
