"""One module for each question type, which gives its class as QUESTION."""
