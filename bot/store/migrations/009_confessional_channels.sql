-- A player's own channel in the server. `trouble` is why their posts go by private message instead.
CREATE TABLE ties (
    server INTEGER NOT NULL,
    account INTEGER NOT NULL,
    channel INTEGER NOT NULL UNIQUE,
    since INTEGER NOT NULL,
    trouble TEXT,
    PRIMARY KEY (account, server)
) WITHOUT ROWID;

CREATE TRIGGER ties_last_for_a_season AFTER INSERT ON seasons
BEGIN
    DELETE FROM ties WHERE server = NEW.server;
END;
