"""Socket.IO: namespaces that always answer, on connections with bounded queues."""
