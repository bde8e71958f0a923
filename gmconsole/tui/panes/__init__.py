"""The panes of a fight. They only show: the console, the replay and the players' view feed them."""
