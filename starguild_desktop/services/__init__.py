"""What the window and the command line ask for, joined from rules and store. No Qt."""
