"""Results files: the recorder that writes them, the reader, metrics and recovery.
schemas/results.md specifies the layout.
"""
