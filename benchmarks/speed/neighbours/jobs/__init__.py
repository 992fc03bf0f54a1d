"""The heavy jobs, by area. Every module here is found by itself; ``job.py`` says what it holds."""
