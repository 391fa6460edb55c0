"""Shows a run: the page, its server, the report and pictures. It knows no solver.

`page/` is the page's TypeScript, and `static/` what `make page` builds from it.
"""
