"""From TOML to a checked plan: overrides, units, files and names."""
