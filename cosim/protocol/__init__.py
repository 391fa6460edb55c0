"""The wire protocol as data: messages, their layout and the lifecycle. No sockets, no threads."""
