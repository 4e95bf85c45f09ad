// Gradescope's "Export Submissions": a folder for each, and a YAML file that says whose they are.
import { createInterface } from 'node:readline';
import * as z from 'zod/mini';
import { UsageError } from '../../common/errors.ts';
import { mapBy } from '../../common/group.ts';
import { checkShape } from '../../formats/shapes.ts';
import type { DownloadLayout, Submission } from './layout.ts';
import { type Student, timeWithZone } from './students.ts';
import type { FileNode } from './tree.ts';

const METADATA = 'submission_metadata.yml';
const MAX_METADATA_BYTES = 500_000_000;
const FOLDER = /^submission_\d+$/;

const text = z.nullish(z.string());
const submitter = z.object({ ':name': text, ':sid': text, ':email': text });
const metadataSchema = z.record(
  z.string(),
  z.object({ ':submitters': z.array(submitter), ':created_at': text }),
);

/** Every autograder run of the term is in the file, and parsing that would take gigabytes. */
async function withoutResults(file: FileNode): Promise<string> {
  const kept: string[] = [];
  let skippedIndent: number | undefined;
  for await (const line of createInterface({ input: await file.open(), crlfDelay: Infinity })) {
    const indent = line.search(/[^ -]/);
    if (skippedIndent !== undefined && (indent > skippedIndent || indent < 0)) continue;
    skippedIndent = /^ +:(results|history):/.test(line) ? indent : undefined;
    if (skippedIndent === undefined) kept.push(line);
  }
  return kept.join('\n');
}

async function readSubmitters(file: FileNode): Promise<Map<string, Student[]>> {
  const refuse = (reason: string) => new UsageError(`cannot read ${METADATA}: ${reason}. Export it again.`);
  if (file.bytes > MAX_METADATA_BYTES) throw refuse(`it is larger than ${MAX_METADATA_BYTES / 1e6} MB`);
  const { parse } = await import('yaml');
  // Ruby writes some names in base64. The failsafe schema keeps an id such as 0012 as it is written.
  const binary = { tag: '!binary', resolve: (data: string) => Buffer.from(data, 'base64').toString() };
  const parsed = await withoutResults(file)
    .then((source) => parse(source, { schema: 'failsafe', customTags: [binary], logLevel: 'error' }))
    .catch((error: Error) => Promise.reject(refuse(error.message.split(/ at line|\n/)[0])));
  const { data, problem } = checkShape(metadataSchema, parsed || {});
  if (!data) throw refuse(problem);
  return new Map(
    Object.entries(data).map(([folder, { ':submitters': submitters, ':created_at': created }]) => [
      folder,
      submitters.map((each): Student => {
        const [name, sid, email] = [each[':name'], each[':sid'], each[':email']].map((value) =>
          value && !['~', 'null'].includes(value) ? value : undefined,
        );
        return {
          name: name ?? email ?? folder,
          id: sid ?? email ?? '',
          late: false,
          submittedAt: timeWithZone(created),
          email,
          system: 'gradescope',
        };
      }),
    ]),
  );
}

export const gradescope: DownloadLayout = async (contents) => {
  const metadata = contents.filter((node) => node.kind === 'file').find(({ name }) => name === METADATA);
  // Without the file, submission_1 and submission_2 may be anybody's folders, and no name is at stake.
  if (!metadata) return undefined;
  const submitters = await readSubmitters(metadata);
  const ids = new Set([
    ...submitters.keys(),
    ...contents.map(({ name }) => name).filter((name) => FOLDER.test(name)),
  ]);
  const byName = mapBy(contents, ({ name }) => [name]);
  const submissions = [...ids].map((id): Submission => {
    const students = submitters.get(id) ?? [];
    const people = students.map(({ email, id, name }) => email ?? (id || name)).sort();
    const parts = (byName.get(id) ?? []).map((node) => ({
      node,
      original: node.kind === 'folder' ? undefined : id,
    }));
    return { id, owner: `gradescope ${people.join(' ') || id}`, students, parts };
  });
  const warnings = submissions
    .filter(({ students }) => students.length === 0)
    .map(({ id }) => `${METADATA} does not say whose ${id} is.`);
  const others = contents.filter((node) => node !== metadata && !ids.has(node.name));
  return { system: 'gradescope', submissions, others, warnings };
};
