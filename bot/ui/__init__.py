"""What members see and press: boards, cards, replies, and getting them to Discord."""
