// The league's routes, and what each takes and gives. The server and the pages both import this, so it needs no
// Node. Times are in milliseconds since 1970. A link's key is sent as `Authorization: Bearer KEY`.
import type { AnalysisReport } from '../analysis/tally.ts';
import type { Settings } from '../game/options.ts';
import type { GameOutcome } from '../game/result.ts';
import type { Side } from '../game/team.ts';

/** A link is the league's address, this, and a key. A browser sends no fragment to a server or in a referrer. */
export const KEY_MARK = '#key=';

/** For each student. docs/league.md states these. */
export const LEAGUE_LIMITS = {
  uploadBytes: 20_000_000,
  bytesPerDay: 200_000_000,
  uploadsPerMinute: 5,
  challengesPerMinute: 5,
};

export interface PublicTeam {
  readonly alias: string;
  /** Its alias, if its name may not be published. */
  readonly name: string;
}

export interface LeagueRating {
  readonly rating: number;
  readonly interval: readonly [low: number, high: number];
  /** The version's rated games. */
  readonly games: number;
}

export interface LadderRow extends PublicTeam, LeagueRating {
  /** The number of its active version, from 1. */
  readonly version: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  /** Whether that version still needs games before its rating means much. */
  readonly isPlacing: boolean;
}

export interface RankedRow extends LadderRow {
  readonly rank: number;
}

export interface LadderTable {
  /** Best first. */
  readonly standings: readonly RankedRow[];
  /** The built-in teams, which have no rank. Best first. */
  readonly landmarks: readonly LadderRow[];
}

export interface RatingPoint extends LeagueRating {
  readonly at: number;
  readonly version: number;
  /** What moved it: the version's own new games, or new ratings of teams that it has met. */
  readonly cause: 'games' | 'opponents';
}

/** A fault has its own words only for the team that made it. */
export interface GameRow extends GameOutcome, Record<Side, PublicTeam & { readonly version: number }> {
  readonly id: number;
  readonly at: number;
  readonly rated: boolean;
}

export type LeagueState = 'playing' | 'resting' | 'paused';

export interface LeagueSummary extends Omit<Settings, 'seed'> {
  readonly title: string;
  readonly deadline: DeadlineView | null;
  /** The server's clock. */
  readonly now: number;
  readonly state: LeagueState;
  readonly games: number;
  readonly recent: readonly GameRow[];
  /** A close game, which is the same for everybody for two minutes. */
  readonly featured: GameRow | null;
}

export interface DeadlineView {
  /** The last instant that is on time. */
  readonly at: number;
  /** As the instructor wrote it. */
  readonly text: string;
}

export interface TeamView extends PublicTeam {
  /** Null if it is not on the ladder. A built-in team has no rank. */
  readonly standing: (LadderRow & { readonly rank?: number }) | null;
  readonly history: readonly RatingPoint[];
}

export type UploadState = 'checking' | 'accepted' | 'refused';

export interface UploadView {
  readonly id: number;
  readonly at: number;
  /** The student's name. */
  readonly by: string;
  readonly fileName: string;
  readonly state: UploadState;
  /** It may have several lines. */
  readonly message: string;
  /** The number of the version that it is, once it is accepted. The same code is always the same version. */
  readonly version: number | null;
}

export interface VersionView {
  readonly number: number;
  /** The name that its code gives it. */
  readonly name: string;
  readonly at: number;
  readonly isActive: boolean;
  /** Null if it has none yet. */
  readonly rating: LeagueRating | null;
}

export interface ChallengeView {
  readonly id: number;
  readonly at: number;
  readonly opponent: PublicTeam;
  /** Null until it has been played. */
  readonly game: GameRow | null;
}

/** What a team's members and the instructor see of it. `name` is still the public one. */
export interface PrivateTeam extends PublicTeam {
  /** The name that its active version gives itself. */
  readonly ownName: string | null;
  readonly isRenamed: boolean;
  readonly group: string | null;
  readonly members: readonly { readonly id: string; readonly name: string }[];
  /** The number of the version that plays. */
  readonly version: number | null;
  readonly extension: DeadlineView | null;
  /** The league's, or the extension if that is later. */
  readonly deadline: DeadlineView | null;
  readonly isDisqualified: boolean;
  /** Its active version broke rule 99, which keeps it off the ladder until `isDisqualified: false` is sent. */
  readonly isCaught: boolean;
}

/** Each list has the newest first. */
export interface OwnPage extends PrivateTeam {
  readonly student: string;
  readonly uploads: readonly UploadView[];
  readonly versions: readonly VersionView[];
  readonly challenges: readonly ChallengeView[];
}

export interface LossAnalysis {
  /** Of the active version's latest rated losses, in which it is team A. Null if it has none. */
  readonly report: AnalysisReport | null;
  /** For each finding, the id of the game that shows it. */
  readonly games: readonly number[];
}

export interface InstructorPage {
  readonly isPaused: boolean;
  /** In the order of the roster, with those who have not uploaded. */
  readonly teams: readonly (PrivateTeam & { readonly lastUpload: UploadView | null })[];
}

export interface RosterChange {
  /** Students' names. */
  readonly added: readonly string[];
  readonly removed: readonly string[];
  readonly warnings: readonly string[];
}

/** The body of every answer whose status is not 2xx. */
export interface RefusalBody {
  readonly message: string;
}

/** A file's bytes are the whole body, as `application/octet-stream`. */
interface FileRequest {
  query: { name: string };
  body: 'file';
}

/** A time is a date, a time and a time zone, as in a rubric. Null clears it. */
type TimeText = string | null;

export interface LeagueRoutes {
  'GET /api/league': { reply: LeagueSummary };
  'GET /api/standings': { reply: LadderTable };
  'GET /api/teams/:alias': { reply: TeamView };
  /** The newest first. `before` is a game's id. */
  'GET /api/teams/:alias/games': {
    query: { before?: number; outcome?: 'lost' };
    reply: { games: readonly GameRow[]; more: boolean };
  };
  /** A replay's text, with the notes of the caller's team alone. 409 if the game does not repeat. */
  'GET /api/games/:id/replay': { reply: string };
  'GET /api/session': { reply: { role: 'student' | 'instructor' } };

  'GET /api/me': { reply: OwnPage };
  /** Answers once the file is safe on disk, before its check. Several files are sent as one zip. */
  'POST /api/me/uploads': FileRequest & { reply: UploadView };
  /** With `wait`, it answers when the check ends, or after 20 seconds. */
  'GET /api/me/uploads/:id': { query: { wait?: 1 }; reply: UploadView };
  'POST /api/me/version': { body: { version: number }; reply: OwnPage };
  'POST /api/me/challenges': { body: { alias: string }; reply: ChallengeView };
  'GET /api/me/analysis': { reply: LossAnalysis };

  'GET /api/instructor': { reply: InstructorPage };
  'GET /api/instructor/links.csv': { reply: string };
  'POST /api/instructor/settings': {
    body: { title?: string; deadline?: TimeText; isPaused?: boolean };
    reply: InstructorPage;
  };
  /** A name of null gives the team its own again. */
  'POST /api/instructor/teams/:alias': {
    body: { name?: string | null; extension?: TimeText; isDisqualified?: boolean };
    reply: InstructorPage;
  };
  'POST /api/instructor/roster': FileRequest & { reply: RosterChange };
  /** Replaces the link of the student with this id, or with null the instructor's own. */
  'POST /api/instructor/link': { body: { student: string | null }; reply: { link: string } };
  'POST /api/instructor/backup': { reply: { folder: string } };
}

export type LeagueRoute = keyof LeagueRoutes;
export type ReplyOf<Route extends LeagueRoute> = LeagueRoutes[Route]['reply'];
