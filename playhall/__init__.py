"""What Playhall's games share.

Import nothing here: eventlet has to patch the standard library before Flask is loaded.
"""
