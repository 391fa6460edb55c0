"""What the author of a solver needs: the base class, ports, settings and `serve`."""
