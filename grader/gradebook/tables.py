"""The gradebook's schema. Never edit a released migration: add the next one."""

MIGRATIONS = [
    [
        """CREATE TABLE results (
            assignment TEXT NOT NULL,
            student TEXT NOT NULL,
            digest TEXT NOT NULL,  -- of the submission
            basis TEXT NOT NULL,   -- JSON: what each exercise's result rests on
            record TEXT NOT NULL,  -- JSON: the automatic StudentResult
            work TEXT NOT NULL,    -- JSON: label -> script, cell or answers.yaml
            graded_at TEXT NOT NULL,
            PRIMARY KEY (assignment, student))""",
        """CREATE TABLE marks (
            assignment TEXT NOT NULL,
            student TEXT NOT NULL,
            part TEXT NOT NULL,
            points REAL NOT NULL,
            comment TEXT NOT NULL,
            answer TEXT NOT NULL,  -- the digest of the answer that was judged
            author TEXT NOT NULL,
            marked_at TEXT NOT NULL,
            PRIMARY KEY (assignment, student, part))""",
        """CREATE TABLE extensions (
            assignment TEXT NOT NULL,
            student TEXT NOT NULL,
            until TEXT NOT NULL,  -- ISO 8601, with its offset
            PRIMARY KEY (assignment, student))""",
        """CREATE TABLE history (
            id INTEGER PRIMARY KEY,
            assignment TEXT NOT NULL,
            student TEXT NOT NULL,
            part TEXT NOT NULL,
            change TEXT NOT NULL,
            author TEXT NOT NULL,
            changed_at TEXT NOT NULL)""",
        "CREATE INDEX history_by_student ON history (assignment, student)",
    ]
]
