"""Files for running Playhall in production, and a cluster on one machine built from them."""
