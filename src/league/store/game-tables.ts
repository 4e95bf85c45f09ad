// The games' part of the first migration. `west` and `east` are versions.

export const GAME_TABLES_1 = `
CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  rated INTEGER NOT NULL,
  west INTEGER NOT NULL REFERENCES versions,
  east INTEGER NOT NULL REFERENCES versions,
  seed INTEGER NOT NULL,
  westScore INTEGER NOT NULL,
  eastScore INTEGER NOT NULL,
  winner TEXT,
  ending TEXT NOT NULL,
  ticks INTEGER NOT NULL,
  faults TEXT
) STRICT;

-- A row for each side of a game, so that a team's latest games or losses are found without a scan.
CREATE TABLE teamGames (
  team INTEGER NOT NULL,
  lost INTEGER NOT NULL,
  game INTEGER NOT NULL,
  PRIMARY KEY (team, lost, game)
) STRICT, WITHOUT ROWID;

-- Each version that a game has caught breaking rule 99. A pardon covers that version for good.
CREATE TABLE violations (
  version INTEGER PRIMARY KEY REFERENCES versions,
  isPardoned INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A version's last row is its standing.
CREATE TABLE ratings (
  id INTEGER PRIMARY KEY,
  version INTEGER NOT NULL REFERENCES versions,
  team INTEGER NOT NULL REFERENCES teams,
  at INTEGER NOT NULL,
  rating INTEGER NOT NULL,
  low INTEGER NOT NULL,
  high INTEGER NOT NULL,
  wins INTEGER NOT NULL,
  draws INTEGER NOT NULL,
  losses INTEGER NOT NULL,
  cause TEXT NOT NULL
) STRICT;
CREATE INDEX ratingsByTeam ON ratings (team);
CREATE INDEX ratingsByVersion ON ratings (version);

CREATE TABLE challenges (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  team INTEGER NOT NULL REFERENCES teams,
  challenger INTEGER NOT NULL REFERENCES versions,
  opponent INTEGER NOT NULL REFERENCES versions,
  game INTEGER REFERENCES games
) STRICT;
CREATE INDEX challengesByTeam ON challenges (team);
CREATE INDEX challengesToPlay ON challenges (id) WHERE game IS NULL;
`;
