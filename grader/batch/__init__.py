"""One run of `grader grade`: a download goes in; reports and an uploadable gradebook come out."""
