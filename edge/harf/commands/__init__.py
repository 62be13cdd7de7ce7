"""One module a device command, each with `add_arguments(parser)` and `run(arguments)`."""
