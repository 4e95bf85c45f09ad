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
