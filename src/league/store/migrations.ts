// Step N takes a database of version N to the next. A step that has been released never changes.
// Times are in milliseconds since 1970.
import { GAME_TABLES_1 } from './game-tables.ts';

const CLASS_TABLES_1 = `
CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;

CREATE TABLE teams (
  id INTEGER PRIMARY KEY,
  alias TEXT NOT NULL UNIQUE,
  builtIn TEXT,
  groupName TEXT,
  givenName TEXT,
  extensionAt INTEGER,
  extensionText TEXT,
  isDisqualified INTEGER NOT NULL DEFAULT 0
) STRICT;

-- One who has left the roster has no place, and keeps the rest in case they come back.
CREATE TABLE students (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  team INTEGER NOT NULL REFERENCES teams,
  key TEXT NOT NULL UNIQUE,
  email TEXT,
  identifiers TEXT NOT NULL,
  place INTEGER
) STRICT;

-- Each group or lone student that a roster has had, with their team.
CREATE TABLE parties (identity TEXT PRIMARY KEY, team INTEGER NOT NULL REFERENCES teams) STRICT;

CREATE TABLE uploads (
  id INTEGER PRIMARY KEY,
  team INTEGER NOT NULL REFERENCES teams,
  student TEXT NOT NULL REFERENCES students,
  at INTEGER NOT NULL,
  file TEXT NOT NULL,
  bytes INTEGER NOT NULL,
  state TEXT NOT NULL DEFAULT 'checking',
  message TEXT NOT NULL DEFAULT '',
  version INTEGER REFERENCES versions
) STRICT;
CREATE INDEX uploadsByTeam ON uploads (team);
CREATE INDEX uploadsToCheck ON uploads (at) WHERE state = 'checking';

CREATE TABLE versions (
  id INTEGER PRIMARY KEY,
  team INTEGER NOT NULL REFERENCES teams,
  number INTEGER NOT NULL,
  hash TEXT NOT NULL,
  name TEXT NOT NULL,
  at INTEGER NOT NULL,
  upload INTEGER REFERENCES uploads,
  UNIQUE (team, hash)
) STRICT;

-- Each accepted upload, and each going back. A team's last one that was on time is its active version.
CREATE TABLE choices (
  id INTEGER PRIMARY KEY,
  team INTEGER NOT NULL REFERENCES teams,
  version INTEGER NOT NULL REFERENCES versions,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX choicesByTeam ON choices (team, at);
`;

export const MIGRATIONS: readonly string[] = [CLASS_TABLES_1 + GAME_TABLES_1];
