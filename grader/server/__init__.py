"""The course server: it takes submissions, queues their grading and gives results back."""
