"""What a canvas is and what each operation does to it. No I/O, no clock, no dice."""
