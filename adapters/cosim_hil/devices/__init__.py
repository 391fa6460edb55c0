"""Virtual devices: a program, its end of a link, a cable with faults, and a pty or a socket."""
