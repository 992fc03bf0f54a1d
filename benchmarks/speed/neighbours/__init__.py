"""What a quiet room feels while one user, elsewhere on the server, does the heaviest things."""
