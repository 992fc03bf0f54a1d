"""Tables as XML."""
