-- Format 1. A change here needs a new FORMAT and a migration in database.py.

CREATE TABLE meta (
    format INTEGER NOT NULL,
    id VARCHAR NOT NULL,        -- tells this knowledge base's graph from another's
    revision VARCHAR NOT NULL   -- changes with the knowledge
);

CREATE TABLE reports (
    id VARCHAR NOT NULL,
    code VARCHAR NOT NULL,
    edinet_code VARCHAR NOT NULL,
    company VARCHAR NOT NULL,
    sector VARCHAR NOT NULL,
    filed DATE NOT NULL,
    kind VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    amended BOOLEAN NOT NULL,
    partial BOOLEAN NOT NULL,   -- some of its text could not be read
    form VARCHAR NOT NULL,
    source VARCHAR NOT NULL,    -- as the user named it, with the member or line
    file VARCHAR NOT NULL,      -- the absolute path
    length INTEGER NOT NULL,    -- characters of text, less white space
    digest VARCHAR NOT NULL,    -- of all that was read, the source aside
    model VARCHAR NOT NULL,     -- made every pair of the report
    pairs INTEGER NOT NULL
);

CREATE TABLE sections (
    report VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    pages INTEGER[][] NOT NULL  -- [offset at which a page starts, its number]
);

CREATE TABLE pairs (
    id VARCHAR NOT NULL,
    report VARCHAR NOT NULL,
    section VARCHAR NOT NULL,
    page INTEGER,
    cause VARCHAR NOT NULL,
    clue VARCHAR NOT NULL,
    effect VARCHAR NOT NULL,
    sentence VARCHAR NOT NULL,
    sentence_start INTEGER NOT NULL,  -- offsets count characters of the section's text
    cause_spans INTEGER[][] NOT NULL,
    clue_span INTEGER[] NOT NULL,
    effect_spans INTEGER[][] NOT NULL,
    pattern VARCHAR NOT NULL,
    impact VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    confidence DOUBLE NOT NULL,
    cause_ngrams VARCHAR[] NOT NULL,
    effect_ngrams VARCHAR[] NOT NULL,
    cause_events STRUCT(name VARCHAR, item VARCHAR, direction VARCHAR, role VARCHAR, subject VARCHAR)[] NOT NULL,
    effect_events STRUCT(name VARCHAR, item VARCHAR, direction VARCHAR, role VARCHAR, subject VARCHAR)[] NOT NULL
);

CREATE TABLE terms (report VARCHAR NOT NULL, term VARCHAR NOT NULL, count INTEGER NOT NULL);

-- Companies as EDINET's code list or JPX's list gives them.
CREATE TABLE listings (
    code VARCHAR NOT NULL,
    edinet_code VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    sector VARCHAR NOT NULL
);

-- Files that were read whole, so that a later ingest can pass over them.
CREATE TABLE files (
    file VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,  -- of the bytes and the reading options
    reports VARCHAR[] NOT NULL     -- the stored reports that stand for its filings
);

CREATE TABLE problems (
    file VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    cause VARCHAR NOT NULL,
    detail VARCHAR NOT NULL
);
