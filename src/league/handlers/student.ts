// What a student may do with their link.
import { once } from 'node:events';
import * as z from 'zod/mini';
import { LEAGUE_FILES } from '../../entries/downloads/league.ts';
import { MS_IN } from '../../files/times.ts';
import { keepFile } from '../kept-files.ts';
import {
  fieldsOf,
  idIn,
  type LeagueParts,
  type RouteHandlers,
  type RouteRequest,
  type StudentRoute,
} from '../league-parts.ts';
import { lossAnalyzer } from '../losses.ts';
import { challengeView, ownPage, uploadView } from '../private-views.ts';
import type { Requester } from '../public-views.ts';
import { RateLimit } from '../rate-limit.ts';
import { RequestRefusal } from '../refusal.ts';
import { LEAGUE_LIMITS } from '../routes.ts';
import { isOnTime, type LeagueStudent, type LeagueTeam } from '../store/snapshot.ts';
import type { StoredUpload } from '../store/uploads.ts';

type Member = Extract<Requester, { role: 'student' }>;

/** Proxies give up on a request that is silent for a minute. */
const LONGEST_WAIT_MS = 20_000;

function checkMayChange(team: LeagueTeam, at: number): void {
  if (team.isDisqualified)
    throw new RequestRefusal('forbidden', 'your team is disqualified. Ask your instructor.');
  if (!isOnTime(team, at))
    throw new RequestRefusal(
      'forbidden',
      `the deadline was ${team.deadline?.text}. Ask your instructor for an extension.`,
    );
}

function checkDailyBytes({ store }: LeagueParts, student: LeagueStudent, bytes: number): void {
  const most = LEAGUE_LIMITS.bytesPerDay;
  if (store.uploads.bytesSince(student, Date.now() - MS_IN.day) + bytes > most)
    throw new RequestRefusal('tooOften', `you may upload ${most / 1e6} MB in 24 hours. Send less, or wait.`);
}

async function upload(
  league: LeagueParts,
  { requester: { student }, file }: RouteRequest<Member>,
  rate: RateLimit,
) {
  const { store } = league;
  const { name, content, bytes: declared } = file();
  const clock = () => league.arrivals.timeFor(student.team);
  checkMayChange(store.team(student.team), clock());
  checkDailyBytes(league, student, declared);
  rate.take(student.id);
  const place = { league: store.folder, within: LEAGUE_FILES.uploads, name };
  const id = await keepFile({ ...place, clock }, content, (kept) => {
    // Otherwise a request could be begun in time, and be given its file later.
    checkMayChange(store.team(student.team), kept.at);
    checkDailyBytes(league, student, kept.bytes);
    return store.change(() => store.uploads.add({ ...kept, team: student.team, student: student.id }));
  });
  league.checker.wake();
  return uploadView(league, store.uploads.withId(id) as StoredUpload);
}

async function checkedUpload(league: LeagueParts, { requester, params, query }: RouteRequest<Member>) {
  const { store } = league;
  const { wait } = fieldsOf(query, { wait: z.optional(z.literal('1')) });
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  for (;;) {
    const upload = store.uploads.withId(idIn(params.id));
    if (upload?.team !== requester.student.team)
      throw new RequestRefusal('notFound', 'your team has no such upload');
    if (upload.state !== 'checking' || !wait || signal.aborted) return uploadView(league, upload);
    await once(store.events, 'change', { signal }).catch(() => {});
  }
}

export function studentHandlers(league: LeagueParts): RouteHandlers<StudentRoute, Member> {
  const { store, views } = league;
  const analyzeLosses = lossAnalyzer(league);
  const uploads = new RateLimit(LEAGUE_LIMITS.uploadsPerMinute, 'upload');
  const challenges = new RateLimit(LEAGUE_LIMITS.challengesPerMinute, 'challenge');
  const choices = new RateLimit(LEAGUE_LIMITS.uploadsPerMinute, 'version change');
  return {
    'GET /api/me': ({ requester }) => ownPage(league, requester.student),
    'POST /api/me/uploads': (request) => upload(league, request, uploads),
    'GET /api/me/uploads/:id': (request) => checkedUpload(league, request),
    'POST /api/me/version': ({ requester: { student }, body }) => {
      const { version: number } = fieldsOf(body, { version: z.int() });
      const at = league.arrivals.timeFor(student.team);
      const version = store.uploads.versionsOf(student.team).find((each) => each.number === number);
      if (!version) throw new RequestRefusal('notFound', `your team has no version ${number}`);
      checkMayChange(store.team(student.team), at);
      if (store.team(student.team).caught.includes(version.id))
        throw new RequestRefusal('conflict', `version ${number} broke rule 99, so it may not play`);
      choices.take(student.id);
      store.change(() => store.uploads.choose(version, at));
      return ownPage(league, student);
    },
    'POST /api/me/challenges': ({ requester, body }) => {
      const { student } = requester;
      const other = views.teamCalled(fieldsOf(body, { alias: z.string() }).alias, requester);
      const [challenger, opponent] = [student.team, other.id].map(
        (id) => league.ladder.standings().find(({ team }) => team === id)?.version,
      );
      if (!challenger) throw new RequestRefusal('conflict', 'your team is not on the ladder');
      if (!opponent || other.id === student.team)
        throw new RequestRefusal('conflict', 'choose another team that is on the ladder');
      if (store.settings.isPaused) throw new RequestRefusal('conflict', 'the league is paused');
      challenges.take(student.id);
      const challenge = store.challenges.add({ at: Date.now(), team: student.team, challenger, opponent });
      league.playChallenge(challenge);
      return challengeView(league, challenge, student);
    },
    'GET /api/me/analysis': ({ requester }) => analyzeLosses(requester.student.team),
  };
}
