"""The party in any game: gear, money, who is present, and a character's trip home and back."""
