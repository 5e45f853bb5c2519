"""What is remembered of play: standings, titles, seasons, profiles and leaderboards."""
