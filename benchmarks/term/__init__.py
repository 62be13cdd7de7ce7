"""A simulated class's long practice, as the teacher's page and a backup meet it."""
