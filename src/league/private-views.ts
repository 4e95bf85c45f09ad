// What a team's members and the instructor see.
import { posix } from 'node:path';
import type { LeagueParts } from './league-parts.ts';
import type { ChallengeView, InstructorPage, OwnPage, PrivateTeam, UploadView } from './routes.ts';
import type { StoredChallenge } from './store/challenges.ts';
import { classIn, isCaught, type LeagueStudent, type LeagueTeam } from './store/snapshot.ts';
import type { StoredUpload } from './store/uploads.ts';

const MOST_LISTED = 20;

function privateTeam({ store, views }: LeagueParts, team: LeagueTeam): PrivateTeam {
  const { id, group, extension, deadline, isDisqualified, givenName, active } = team;
  const version = active && store.uploads.version(active.version);
  return {
    ...views.team(id),
    ...{ group, extension, deadline, isDisqualified },
    isCaught: isCaught(team),
    ownName: version?.name ?? null,
    isRenamed: givenName !== null,
    members: team.members.map(({ id, name }) => ({ id, name })),
    version: version?.number ?? null,
  };
}

export function uploadView({ store }: LeagueParts, upload: StoredUpload): UploadView {
  const { id, at, state, message, file, version } = upload;
  const by =
    store.team(upload.team).members.find((member) => member.id === upload.student)?.name ?? 'a former member';
  const number = version === null ? null : store.uploads.version(version).number;
  return { id, at, by, fileName: posix.basename(file), state, message, version: number };
}

export function challengeView(
  { store, views }: LeagueParts,
  challenge: StoredChallenge,
  student: LeagueStudent,
): ChallengeView {
  const { id, at, opponent } = challenge;
  const game = challenge.game === null ? undefined : store.games.withId(challenge.game);
  return {
    ...{ id, at, opponent: views.team(store.uploads.version(opponent).team) },
    game: game ? views.game(game, { role: 'student', student }) : null,
  };
}

export function ownPage(league: LeagueParts, student: LeagueStudent): OwnPage {
  const { store } = league;
  const team = store.team(student.team);
  const history = league.ladder.history(team.id);
  const versions = store.uploads.versionsOf(team.id).map(({ id, number, name, at }) => {
    const point = history.findLast(({ version }) => version === id);
    const rating = point
      ? { rating: point.rating, interval: point.interval, games: point.wins + point.draws + point.losses }
      : null;
    return { number, name, at, isActive: id === team.active?.version, rating };
  });
  return {
    ...privateTeam(league, team),
    student: student.name,
    uploads: store.uploads.ofTeam(team.id, MOST_LISTED).map((upload) => uploadView(league, upload)),
    versions,
    challenges: store.challenges
      .ofTeam(team.id, MOST_LISTED)
      .map((each) => challengeView(league, each, student)),
  };
}

export function instructorPage(league: LeagueParts): InstructorPage {
  const { store } = league;
  const teams = classIn(store.snapshot).map((team) => {
    const [last] = store.uploads.ofTeam(team.id, 1);
    return { ...privateTeam(league, team), lastUpload: last ? uploadView(league, last) : null };
  });
  return { isPaused: store.settings.isPaused ?? false, teams };
}
