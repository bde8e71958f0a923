"""The players' page: a read-only web server that follows a fight and pushes the players' view to browsers."""
