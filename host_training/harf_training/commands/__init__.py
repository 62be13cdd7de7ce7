"""One module a host command, each with `add_arguments(parser)` and `run(arguments)`."""
