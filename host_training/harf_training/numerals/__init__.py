"""The weights and drawn poses of the numbers 1 to 9. `make numbers` rebuilds them."""
