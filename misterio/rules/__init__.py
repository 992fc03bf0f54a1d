"""What a match is and what each command does to it. No I/O, no clock, no dice of its own."""
