"""From files, folders and archives to a Submission."""
