-- Who has acted as a host, so that they can be added to the players' threads. Discord lists no role's members.
CREATE TABLE hosts (
    server INTEGER NOT NULL,
    account INTEGER NOT NULL,
    PRIMARY KEY (server, account)
) WITHOUT ROWID;

INSERT INTO hosts SELECT server, id FROM places WHERE slot = 'contact';
