"""The rules of Starguild, and our rulings where its text is silent."""
