"""What students are given: starters, a problem sheet, and the public part of the course."""
