"""``python -m playhall``."""

from playhall.cli import main

main(prog_name="playhall")
