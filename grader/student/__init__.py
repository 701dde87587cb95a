"""What runs on a student's computer: on any system, and never with the key."""
