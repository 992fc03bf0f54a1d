"""The runner of games with turns: seats, timers, computer players, saving and replays."""
