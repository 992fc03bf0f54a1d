"""The two servers, and WebSockets on both. Nothing outside this package knows of eventlet."""
