"""The pages and the HTTP interface. Requests read results and never touch a model."""
