"""Chat: channels, history, moderation, and the front doors of the broker."""
