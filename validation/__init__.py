"""Long cases that hold the product against published results. See docs/validation.md."""
