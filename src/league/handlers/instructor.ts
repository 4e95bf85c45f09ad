// What the instructor may do with their link.
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { UsageError } from '../../common/errors.ts';
import { type Deadline, deadlineIn } from '../../files/deadline.ts';
import { tidyName } from '../../game/text.ts';
import { backUp } from '../backup.ts';
import { fieldsOf, type InstructorRoute, type LeagueParts, type RouteHandlers } from '../league-parts.ts';
import { instructorPage } from '../private-views.ts';
import { RequestRefusal } from '../refusal.ts';
import { newKey, replaceRoster } from '../roster.ts';
import { classIn } from '../store/snapshot.ts';
import { linkFor, linksCsv } from '../store/written-files.ts';

const LONGEST_TITLE = 100;

const text = z.optional(z.nullable(z.string()));
const toggle = z.optional(z.boolean());
const title = z.optional(z.string().check(z.trim(), z.minLength(1), z.maxLength(LONGEST_TITLE)));

function timeIn(name: string, typed: string | null | undefined): Deadline | null | undefined {
  if (typeof typed !== 'string') return typed;
  return deadlineIn({ name, text: () => typed.trim(), mistake: (message) => new UsageError(message) });
}

/** It is never changed to fit, since it is published as the instructor's word. */
function checkName(name: string): string {
  if (name === '' || tidyName(name, '') !== name)
    throw new UsageError('a name must be short, on one line, and not empty');
  return name;
}

export function instructorHandlers(league: LeagueParts): RouteHandlers<InstructorRoute> {
  const { store, views } = league;
  const oneAtATime = pLimit(1);
  return {
    'GET /api/instructor': () => instructorPage(league),
    'GET /api/instructor/links.csv': () => linksCsv(store.snapshot),
    'POST /api/instructor/settings': ({ body }) => {
      const { deadline, ...others } = fieldsOf(body, { title, deadline: text, isPaused: toggle });
      store.change(() => store.set({ ...others, deadline: timeIn('the deadline', deadline) }));
      return instructorPage(league);
    },
    'POST /api/instructor/teams/:alias': ({ params, body, requester }) => {
      const { name, isDisqualified, ...typed } = fieldsOf(body, {
        name: text,
        extension: text,
        isDisqualified: toggle,
      });
      const team = views.teamCalled(params.alias, requester);
      if (team.builtIn) throw new RequestRefusal('conflict', 'a built-in team cannot be changed');
      const { extension = team.extension } = { extension: timeIn('an extension', typed.extension) };
      const { deadline } = store.settings;
      if (typed.extension && extension && deadline && extension.at <= deadline.at)
        throw new UsageError(`an extension must end after the deadline, which is ${deadline.text}`);
      const givenName = name === undefined ? team.givenName : name === null ? null : checkName(name.trim());
      const sql =
        'UPDATE teams SET (givenName, extensionAt, extensionText, isDisqualified) = (?, ?, ?, ?) WHERE id = ?';
      const values = [
        givenName,
        extension?.at ?? null,
        extension?.text ?? null,
        isDisqualified ?? team.isDisqualified,
        team.id,
      ];
      store.change(() => {
        store.database.run(sql, values);
        if (isDisqualified === false) for (const version of team.caught) store.uploads.pardon(version);
      });
      return instructorPage(league);
    },
    'POST /api/instructor/roster': ({ file }) => {
      const { name, content } = file();
      return replaceRoster(store, name, content);
    },
    'POST /api/instructor/link': ({ body }) => {
      const { student } = fieldsOf(body, { student: z.nullable(z.string()) });
      const isEnrolled = classIn(store.snapshot).some(({ members }) =>
        members.some(({ id }) => id === student),
      );
      if (student !== null && !isEnrolled)
        throw new RequestRefusal('notFound', 'no student on the roster has that id');
      const key = newKey();
      store.change(() =>
        student === null
          ? store.set({ instructorKey: key })
          : store.database.run('UPDATE students SET key = ? WHERE id = ?', [key, student]),
      );
      return { link: linkFor(store.settings, key) };
    },
    'POST /api/instructor/backup': async () => ({ folder: await oneAtATime(() => backUp(league)) }),
  };
}
