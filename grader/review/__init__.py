"""What staff look at after grading: statistics, the review queue, and similar work."""
