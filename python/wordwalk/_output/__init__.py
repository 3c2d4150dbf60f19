"""What goes out: users' text made safe, counts of any size, and files."""
