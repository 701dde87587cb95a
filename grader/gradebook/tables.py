"""The gradebook's schema. Never edit a released migration: add the next one."""

_RECORDS = [
    """CREATE TABLE results (
        assignment TEXT NOT NULL,
        student TEXT NOT NULL,
        digest TEXT NOT NULL,  -- of the submission
        basis TEXT NOT NULL,   -- JSON: what each exercise's result rests on
        record TEXT NOT NULL,  -- JSON: the automatic StudentResult
        work TEXT NOT NULL,    -- JSON: label -> script, cell or answers.yaml
        graded_at TEXT NOT NULL,
        owner TEXT NOT NULL DEFAULT '',  -- as in `Entry`
        PRIMARY KEY (assignment, student))""",
    "CREATE INDEX results_by_owner ON results (assignment, owner, student)",
    "CREATE INDEX results_by_time ON results (assignment, graded_at)",
    """CREATE TABLE marks (
        assignment TEXT NOT NULL,
        student TEXT NOT NULL,
        part TEXT NOT NULL,
        points REAL,               -- besides the ticks'; NULL confirms the automatic result
        ticks TEXT NOT NULL,       -- JSON: the ids of rubric items
        comment TEXT NOT NULL,
        answer TEXT NOT NULL,      -- the digest of the answer that was judged
        submission TEXT NOT NULL,  -- and of the submission that held it
        automatic REAL NOT NULL,   -- the automatic score at the time
        max_score REAL NOT NULL,   -- and the part's points
        author TEXT NOT NULL,
        marked_at TEXT NOT NULL,
        PRIMARY KEY (assignment, student, part))""",
    """CREATE TABLE rubric (
        assignment TEXT NOT NULL,
        part TEXT NOT NULL,
        item TEXT NOT NULL,
        text TEXT NOT NULL,  -- empty for an item of the spec
        points REAL NOT NULL,
        listed REAL,         -- the spec's points when last seen; NULL if staff added the item
        PRIMARY KEY (assignment, part, item))""",
    """CREATE TABLE splits (
        assignment TEXT NOT NULL,
        student TEXT NOT NULL,
        part TEXT NOT NULL,
        answer TEXT NOT NULL,  -- the digest of the answer that was set apart
        label TEXT NOT NULL,   -- equal for those that stay together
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
    "CREATE INDEX history_by_time ON history (assignment)",
    """CREATE TABLE findings (
        assignment TEXT NOT NULL,
        kind TEXT NOT NULL,     -- of the similarity report
        rank INTEGER NOT NULL,
        record TEXT NOT NULL,   -- JSON
        PRIMARY KEY (assignment, kind, rank))""",
]

# Derived from the above, in the same transaction, so that no page has to read the whole class.
_INDEX = [
    """CREATE TABLE standings (
        assignment TEXT NOT NULL,
        student TEXT NOT NULL,
        alias TEXT NOT NULL,   -- stands for the student where names are hidden
        search TEXT NOT NULL,  -- the id and the name, folded
        score REAL NOT NULL,
        held INTEGER NOT NULL,
        name TEXT NOT NULL,
        parts TEXT NOT NULL,   -- JSON: what each part adds to the tables below
        PRIMARY KEY (assignment, student))""",
    "CREATE INDEX standings_by_alias ON standings (alias)",
    "CREATE INDEX standings_by_name ON standings (assignment, student, search)",
    "CREATE INDEX standings_by_score ON standings (assignment, score, student)",
    "CREATE INDEX standings_held ON standings (assignment, held, student)",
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
        pile TEXT NOT NULL,
        student TEXT NOT NULL,
        PRIMARY KEY (assignment, part, pile, student)) WITHOUT ROWID""",
    """CREATE TABLE piles (
        assignment TEXT NOT NULL,
        part TEXT NOT NULL,
        pile TEXT NOT NULL,
        stage INTEGER NOT NULL,
        size INTEGER NOT NULL,
        place INTEGER NOT NULL DEFAULT 0,  -- puts similar prose together
        PRIMARY KEY (assignment, part, pile)) WITHOUT ROWID""",
    "CREATE INDEX piles_in_order ON piles (assignment, part, stage, place, size, pile)",
    """CREATE TABLE stages (
        assignment TEXT NOT NULL,
        part TEXT NOT NULL,
        stage INTEGER NOT NULL,
        piles INTEGER NOT NULL,
        students INTEGER NOT NULL,
        PRIMARY KEY (assignment, part, stage)) WITHOUT ROWID""",
    """CREATE TRIGGER pile_added AFTER INSERT ON piles BEGIN
        INSERT INTO stages VALUES (new.assignment, new.part, new.stage, 1, new.size)
        ON CONFLICT (assignment, part, stage)
        DO UPDATE SET piles = piles + 1, students = students + new.size;
        END""",
    """CREATE TRIGGER pile_resized AFTER UPDATE OF size ON piles BEGIN
        UPDATE stages SET students = students + new.size - old.size, piles = piles - (new.size = 0)
        WHERE assignment = new.assignment AND part = new.part AND stage = new.stage;
        DELETE FROM piles
        WHERE new.size = 0 AND assignment = new.assignment AND part = new.part AND pile = new.pile;
        END""",
]

MIGRATIONS = [_RECORDS + _INDEX]
