"""The speed benchmark: Playhall against Node's socket.io and Colyseus. It needs Linux."""
