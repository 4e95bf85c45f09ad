// The league over HTTP: who is asking, which routes they may use, and how a failure is told. No request is logged.
import { Readable } from 'node:stream';
import fastify, { type FastifyError, type FastifyInstance, type FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { UsageError } from '../common/errors.ts';
import { digestOf } from '../common/names.ts';
import { MS_IN } from '../files/times.ts';
import { leagueFiles, leaguePage } from '../pages/league.ts';
import { isMachineTrouble } from './checker.ts';
import { instructorHandlers } from './handlers/instructor.ts';
import { publicHandlers } from './handlers/public.ts';
import { studentHandlers } from './handlers/student.ts';
import { checkSize } from './kept-files.ts';
import { fieldsOf, type LeagueParts, type RouteRequest } from './league-parts.ts';
import type { Requester } from './public-views.ts';
import { RequestRefusal, STATUS } from './refusal.ts';
import { classIn, oncePerSnapshot } from './store/snapshot.ts';

const MOST_JSON_BYTES = 10_000;
const LONGEST_REQUEST_MS = 5 * MS_IN.minute;
const FILE_TYPE = 'application/octet-stream';
const TYPES: Readonly<Record<string, string>> = { js: 'text/javascript', css: 'text/css' };
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** Keys are looked up by their digests, so that the time taken tells nothing of them. */
const digestOfKey = (key: string) => digestOf(key).toString('hex');

const requestersIn = oncePerSnapshot((snapshot) => {
  const requesters = new Map<string, Requester>([
    [digestOfKey(snapshot.settings.instructorKey), { role: 'instructor' }],
  ]);
  for (const student of classIn(snapshot).flatMap(({ members }) => members))
    requesters.set(digestOfKey(student.key), { role: 'student', student });
  return requesters;
});

/** Throws unless they have the role, if one is needed. A proxy's own kind of authorization is no link. */
function requesterOf(
  { store }: LeagueParts,
  { headers }: FastifyRequest,
  role: Requester['role'] | undefined,
): Requester {
  const [, key] = /^Bearer (.*)$/i.exec(headers.authorization ?? '') ?? [];
  const requester: Requester | undefined =
    key === undefined ? { role: 'visitor' } : requestersIn(store.snapshot).get(digestOfKey(key));
  if (!requester)
    throw new RequestRefusal(
      'unknownLink',
      "this is not a link of this league's. It may have been cut short, or replaced: ask your instructor.",
    );
  if (!role || requester.role === role) return requester;
  const needed = `this needs ${role === 'student' ? "a student's" : "the instructor's"} link`;
  throw new RequestRefusal(requester.role === 'visitor' ? 'unknownLink' : 'forbidden', needed);
}

function fileIn({ body, query, headers }: FastifyRequest) {
  if (!(body instanceof Readable))
    throw new RequestRefusal('wrongRequest', `send the file as the body, with the type ${FILE_TYPE}`);
  const bytes = Number(headers['content-length'] ?? 0);
  checkSize(bytes);
  return { ...fieldsOf(query, { name: z.string() }), content: body, bytes };
}

function answerTo(
  error: Error,
  { warn, signal }: LeagueParts,
  request: FastifyRequest,
): { status: number; message: string } {
  const { message, statusCode = 500 } = error as FastifyError;
  if (error instanceof RequestRefusal) return { status: error.status, message };
  if (signal.aborted || request.raw.readableAborted)
    return { status: STATUS.busy, message: 'the request was cut short' };
  // The route's pattern, since an address is the sender's text.
  const route = `${request.method} ${request.routeOptions.url}`;
  if (isMachineTrouble(error)) {
    warn(`${route} failed: ${message}. Is the disk full?`);
    return {
      status: STATUS.cannotStore,
      message:
        "the league's machine has trouble, such as a full disk, so nothing was changed. Tell your instructor.",
    };
  }
  if (error instanceof UsageError) return { status: STATUS.wrongRequest, message };
  if (statusCode < 500) return { status: statusCode, message };
  warn(`${route} failed: ${error.stack}`);
  return { status: statusCode, message: 'the league failed to answer. Tell your instructor.' };
}

function addRoutes<Who extends Requester>(
  server: FastifyInstance,
  league: LeagueParts,
  handlers: Readonly<Record<string, (request: RouteRequest<Who>) => unknown>>,
  role?: Who['role'],
): void {
  for (const [route, handle] of Object.entries(handlers)) {
    const [method, url] = route.split(' ');
    server.route<{ Params: Record<string, string> }>({
      method,
      url,
      // Before the body is read.
      onRequest: async (request) => void requesterOf(league, request, role),
      async handler(request) {
        const { params, query, body } = request;
        return handle({
          requester: requesterOf(league, request, role) as Who,
          params,
          query,
          body,
          file: () => fileIn(request),
        });
      },
    });
  }
}

export function serverFor(league: LeagueParts): FastifyInstance {
  const server = fastify({
    bodyLimit: MOST_JSON_BYTES,
    requestTimeout: LONGEST_REQUEST_MS,
    forceCloseConnections: true,
  });
  server.addContentTypeParser(FILE_TYPE, (_, content, done) => done(null, content));
  server.addHook('onRequest', async (_, reply) => void reply.headers(HEADERS));
  server.setNotFoundHandler((_, reply) =>
    reply.status(STATUS.notFound).send({ message: 'there is no such page' }),
  );
  server.setErrorHandler((error: Error, request, reply) => {
    const { status, message } = answerTo(error, league, request);
    if (error instanceof RequestRefusal && error.retrySeconds)
      reply.header('retry-after', error.retrySeconds);
    return reply.status(status).send({ message });
  });
  for (const [name, text] of Object.entries({ '': leaguePage(), ...leagueFiles() })) {
    const type = `${TYPES[name.replace(/.*\./, '')] ?? 'text/html'}; charset=utf-8`;
    server.get(`/${name}`, (_, reply) => reply.type(type).send(text));
  }
  addRoutes(server, league, publicHandlers(league));
  addRoutes(server, league, studentHandlers(league), 'student');
  addRoutes(server, league, instructorHandlers(league), 'instructor');
  return server;
}
