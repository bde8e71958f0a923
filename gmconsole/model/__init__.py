"""What is stored: the frozen state of a fight, its events, its steps and its history."""
