"""What lets several processes act as one server. One process alone needs only ``bus.Bus``."""
