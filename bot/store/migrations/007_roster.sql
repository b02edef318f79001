-- The season owns the roster and its Join button. A game's row keeps only what is prepared for its next match.
INSERT INTO lobbies
SELECT server, 'season', json_object(
    'players', json(coalesce(json_extract(data, '$.players'), '[]')), 'invitation', json_extract(data, '$.invitation')
) FROM lobbies WHERE game = 'stars' AND json_valid(data);

UPDATE lobbies SET data = json_remove(data, '$.players', '$.invitation') WHERE game = 'stars' AND json_valid(data);
