-- A server's channels and host role, by what they are for.
CREATE TABLE places (
    server INTEGER NOT NULL,
    slot TEXT NOT NULL,
    id INTEGER NOT NULL,
    PRIMARY KEY (server, slot)
) WITHOUT ROWID;

CREATE TABLE lobbies (
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (server, game)
);

-- A match's id is that of the interaction that started it.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    live INTEGER NOT NULL
);
CREATE INDEX matches_by_server ON matches (server, game, id);
CREATE INDEX live_matches ON matches (server, game) WHERE live;

CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    server INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (match, number)
);

-- Who holds a seat, to find a private message's match. `since` is the Discord id at which they took it.
CREATE TABLE seats (
    match INTEGER NOT NULL REFERENCES matches,
    account INTEGER NOT NULL,
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    live INTEGER NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (match, account)
) WITHOUT ROWID;
CREATE INDEX seats_by_account ON seats (account, game, live, match);

-- Every message, command and one-use button that has been acted on.
CREATE TABLE actions (
    id TEXT PRIMARY KEY,
    server INTEGER
) WITHOUT ROWID;

-- What a button will do when it is pressed: a previewed intervention, or a message that needs a server.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    server INTEGER,
    account INTEGER NOT NULL,
    data TEXT NOT NULL
);

CREATE TABLE seasons (
    server INTEGER PRIMARY KEY,
    number INTEGER NOT NULL
);

CREATE TABLE garnets (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    season INTEGER NOT NULL,
    account INTEGER NOT NULL,
    name TEXT NOT NULL,
    amount INTEGER NOT NULL,
    reason TEXT NOT NULL,
    match INTEGER,
    at TEXT NOT NULL
);
CREATE INDEX garnets_by_account ON garnets (server, season, account, amount);

-- A destination is a channel's id, or an account's for a confessional.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    server INTEGER,
    match INTEGER,
    destination INTEGER NOT NULL,
    audience TEXT NOT NULL,
    nonce TEXT NOT NULL,
    queued TEXT NOT NULL,
    post TEXT NOT NULL
);
CREATE INDEX outbox_by_destination ON outbox (destination, id);

CREATE TABLE destinations (
    id INTEGER PRIMARY KEY,
    channel INTEGER,
    last_sent INTEGER NOT NULL DEFAULT 0,
    trouble TEXT,
    withholding INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX destinations_by_channel ON destinations (channel);

CREATE TABLE live_posts (
    key TEXT PRIMARY KEY,
    server INTEGER,
    message INTEGER NOT NULL
) WITHOUT ROWID;
