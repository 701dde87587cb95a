"""The record of a course: one database, and all the SQL. Nothing here runs a student's code."""
