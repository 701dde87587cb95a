"""The gradebook's schema, as it is now. `upgrade` brings an older file to it."""

VERSION = 2

RECORDS = [
    """CREATE TABLE students (
        student TEXT PRIMARY KEY,  -- see `Attempt.student`
        id TEXT NOT NULL,          -- as staff write it
        name TEXT NOT NULL) WITHOUT ROWID""",
    """CREATE TABLE origins (
        origin TEXT PRIMARY KEY,  -- what a source calls the student
        student TEXT NOT NULL) WITHOUT ROWID""",
    """CREATE TABLE attempts (  -- the fields of `Attempt`, and then its automatic result
        assignment TEXT NOT NULL,
        student TEXT NOT NULL,
        origin TEXT NOT NULL,
        number INTEGER NOT NULL,
        label TEXT NOT NULL,
        submitted_at TEXT NOT NULL,
        began_at TEXT NOT NULL,
        state TEXT NOT NULL,
        score REAL,
        version TEXT NOT NULL,
        receipt TEXT NOT NULL,
        doubt TEXT NOT NULL,
        details TEXT NOT NULL,              -- JSON: its other fields
        digest TEXT NOT NULL DEFAULT '',    -- of the submission
        basis TEXT NOT NULL DEFAULT '{}',   -- JSON: what each exercise's result rests on
        record TEXT,                        -- JSON: the StudentResult
        work TEXT NOT NULL DEFAULT '{}',    -- JSON: label -> script, cell or answers.yaml
        PRIMARY KEY (assignment, origin, number))""",
    "CREATE INDEX attempts_by_student ON attempts (assignment, student)",
    "CREATE INDEX attempts_waiting ON attempts (began_at) WHERE score IS NULL",
    "CREATE INDEX attempts_removed ON attempts (assignment) WHERE state = 'removed'",
    "CREATE INDEX attempts_by_version ON attempts (assignment, version) WHERE receipt != ''",
    """CREATE TABLE assignments (
        assignment TEXT PRIMARY KEY,
        published INTEGER NOT NULL DEFAULT 0,
        version TEXT NOT NULL DEFAULT '',    -- of the course, when the class was last graded
        graded_at TEXT NOT NULL DEFAULT '',
        indexed TEXT)                        -- JSON: the terms and rubrics last followed""",
    """CREATE TABLE decisions (  -- every one that was ever made, as in decisions/
        id TEXT PRIMARY KEY,
        assignment TEXT NOT NULL,
        kind TEXT NOT NULL,
        student TEXT NOT NULL,
        part TEXT NOT NULL,
        item TEXT NOT NULL,
        value TEXT,  -- JSON; NULL withdraws what was decided
        change TEXT NOT NULL,
        author TEXT NOT NULL,
        at TEXT NOT NULL,
        replaces TEXT NOT NULL,  -- JSON: ids
        stands INTEGER NOT NULL DEFAULT 1,  -- no other replaces it
        written INTEGER NOT NULL DEFAULT 0)""",
    "CREATE INDEX decisions_by_subject ON decisions (assignment, kind, student, part, item)",
    "CREATE INDEX decisions_unwritten ON decisions (at) WHERE NOT written",
    """CREATE INDEX marks_by_origin ON decisions (json_extract(value, '$.origin'))
        WHERE kind = 'mark' AND stands""",
    "CREATE TABLE decision_files (name TEXT PRIMARY KEY, stamp TEXT NOT NULL)",
    """CREATE TABLE saves (  -- for undo
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        assignment TEXT NOT NULL,
        part TEXT NOT NULL,
        author TEXT NOT NULL,
        summary TEXT NOT NULL,
        marks TEXT NOT NULL)  -- JSON: student -> their marks before and after""",
    "CREATE INDEX saves_by_author ON saves (assignment, part, author)",
    """CREATE TABLE tokens (
        hash TEXT PRIMARY KEY,
        role TEXT NOT NULL,
        owner TEXT NOT NULL,        -- a roster id, or the name of a member of staff
        at_start INTEGER NOT NULL,  -- printed by `grader serve`, and ended by its next start
        issued_at TEXT NOT NULL,
        revoked_at TEXT)""",
    "CREATE INDEX tokens_by_owner ON tokens (role, owner)",
    """CREATE TABLE history (
        id INTEGER PRIMARY KEY,
        assignment TEXT NOT NULL,
        student TEXT NOT NULL,
        part TEXT NOT NULL,
        change TEXT NOT NULL,
        author TEXT NOT NULL,
        changed_at TEXT NOT NULL)""",
    "CREATE INDEX history_by_student ON history (assignment, student)",
    "CREATE INDEX history_by_time ON history (assignment)",
    """CREATE TABLE findings (
        assignment TEXT NOT NULL,
        kind TEXT NOT NULL,     -- of the similarity report
        rank INTEGER NOT NULL,
        record TEXT NOT NULL,   -- JSON
        PRIMARY KEY (assignment, kind, rank))""",
]

# Kept in step with the above, so that no page has to read the whole class.
DERIVED_TABLES = ("standings", "outcomes", "rejected", "members", "groups", "stages")
DERIVED = [
    """CREATE TABLE standings (
        assignment TEXT NOT NULL,
        student TEXT NOT NULL,
        alias TEXT NOT NULL,    -- stands for the student where names are hidden
        id TEXT NOT NULL,
        name TEXT NOT NULL,
        search TEXT NOT NULL,   -- the ids and the name, folded
        score REAL NOT NULL,
        held INTEGER NOT NULL,
        origin TEXT NOT NULL,   -- these three are of the attempt that counts
        number INTEGER NOT NULL,
        version TEXT NOT NULL,
        parts TEXT NOT NULL,    -- JSON: what each part adds to the tables below
        PRIMARY KEY (assignment, student))""",
    "CREATE INDEX standings_by_alias ON standings (alias)",
    "CREATE INDEX standings_by_id ON standings (assignment, id, search)",
    "CREATE INDEX standings_by_score ON standings (assignment, score, id)",
    "CREATE INDEX standings_held ON standings (assignment, held, id)",
    "CREATE INDEX standings_by_version ON standings (assignment, version)",
    """CREATE TABLE outcomes (
        assignment TEXT NOT NULL,
        part TEXT NOT NULL,  -- empty for the totals
        verdict TEXT NOT NULL,
        score REAL NOT NULL,
        mistake TEXT NOT NULL,
        size INTEGER NOT NULL,
        totals REAL NOT NULL,   -- the sum of these students' totals
        squares REAL NOT NULL,  -- and of their squares
        PRIMARY KEY (assignment, part, verdict, score, mistake)) WITHOUT ROWID""",
    """CREATE TABLE rejected (
        assignment TEXT NOT NULL,
        part TEXT NOT NULL,
        kind TEXT NOT NULL,  -- PartResult.group
        label TEXT NOT NULL,
        mistake TEXT NOT NULL,
        size INTEGER NOT NULL,
        PRIMARY KEY (assignment, part, kind)) WITHOUT ROWID""",
    "CREATE INDEX rejected_by_size ON rejected (assignment, part, size DESC, kind)",
    """CREATE TABLE members (
        assignment TEXT NOT NULL,
        part TEXT NOT NULL,
        key TEXT NOT NULL,
        student TEXT NOT NULL,
        PRIMARY KEY (assignment, part, key, student)) WITHOUT ROWID""",
    """CREATE TABLE groups (  -- the fields of `Traits`
        assignment TEXT NOT NULL,
        part TEXT NOT NULL,
        key TEXT NOT NULL,
        size INTEGER NOT NULL,
        stage INTEGER NOT NULL,
        answers TEXT NOT NULL,
        split TEXT NOT NULL,
        mark TEXT NOT NULL,
        scope TEXT NOT NULL,
        place INTEGER NOT NULL DEFAULT 0,  -- puts similar prose together
        PRIMARY KEY (assignment, part, key)) WITHOUT ROWID""",
    "CREATE INDEX groups_in_order ON groups (assignment, part, stage, place, size, key)",
    "CREATE INDEX groups_marked ON groups (assignment, part, answers) WHERE mark != ''",
    """CREATE TABLE stages (
        assignment TEXT NOT NULL,
        part TEXT NOT NULL,
        stage INTEGER NOT NULL,
        groups INTEGER NOT NULL,
        students INTEGER NOT NULL,
        PRIMARY KEY (assignment, part, stage)) WITHOUT ROWID""",
    """CREATE TRIGGER group_added AFTER INSERT ON groups BEGIN
        INSERT INTO stages VALUES (new.assignment, new.part, new.stage, 1, new.size)
        ON CONFLICT (assignment, part, stage)
        DO UPDATE SET groups = groups + 1, students = students + new.size;
        END""",
    """CREATE TRIGGER group_resized AFTER UPDATE OF size ON groups BEGIN
        UPDATE stages
        SET students = students + new.size - old.size, groups = groups - (new.size = 0)
        WHERE assignment = new.assignment AND part = new.part AND stage = new.stage;
        DELETE FROM groups
        WHERE new.size = 0 AND assignment = new.assignment AND part = new.part AND key = new.key;
        END""",
]
