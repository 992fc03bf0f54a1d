"""The broker's STOMP door: SockJS and plain WebSockets at ``/fairsocket``."""
