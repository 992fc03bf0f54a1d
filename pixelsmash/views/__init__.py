"""What a client is shown of a canvas, built from allowed fields and ready to encode."""
