"""`grader verify`: shows that an exercise grades as its author means it to."""
