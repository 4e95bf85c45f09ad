// What a folder's import files have held. By this a regrade tells our own marks from those given by hand.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import * as z from 'zod/mini';
import { digestOf } from '../../common/names.ts';
import { makePrivateFolder, PRIVATE } from '../../entries/aliases.ts';
import { squashed } from '../../entries/downloads/students.ts';
import { readStored, writeStored } from '../../files/stored.ts';
import { GRADEBOOKS } from '../../results/folder.ts';

const writtenSchema = z.object({ points: z.array(z.number()), comments: z.array(z.string()) });
type Written = z.infer<typeof writtenSchema>;

const IMPORTS = {
  format: 'gridsoccer-imports',
  version: 1,
  schema: z.object({ students: z.record(z.string(), writtenSchema) }),
  ifDeleted: 'forget which marks were written',
};

/** Moodle may give a comment back without its markup. */
const digestOfComment = (comment: string) =>
  digestOf(squashed(comment.replace(/<[^>]*>|&#?\w+;/g, ''))).toString('hex', 0, 6);

function rowsIn(path: string): string[][] {
  const options = { bom: true, relax_column_count: true, skip_records_with_error: true, from: 2 };
  return existsSync(path) ? parse(readFileSync(path), options) : [];
}

/** A student is known by their system and their id in it, as in "canvas 1001". */
export class ImportHistory {
  readonly #out: string;
  readonly #students: Map<string, Written>;

  constructor(out: string) {
    const stored = readStored(join(out, PRIVATE.imports), IMPORTS);
    this.#out = out;
    this.#students = new Map(Object.entries(stored?.students ?? {}));
    if (stored) return;
    // A folder of release 0.1 has only its last import files.
    for (const [, id, , , , points] of rowsIn(join(out, GRADEBOOKS.canvas)))
      if (id && points) this.add(`canvas ${id}`, Number(points));
    for (const [participant, , points, , comment] of rowsIn(join(out, GRADEBOOKS.moodle)))
      if (points) this.add(participant.replace('Participant', 'moodle'), Number(points), comment);
  }

  hasPoints(student: string, points: number): boolean {
    return this.#students.get(student)?.points.includes(points) ?? false;
  }

  hasComment(student: string, comment: string): boolean {
    return this.#students.get(student)?.comments.includes(digestOfComment(comment)) ?? false;
  }

  add(student: string, points?: number, comment?: string): void {
    const written = this.#students.get(student) ?? { points: [], comments: [] };
    if (points !== undefined && Number.isFinite(points) && !this.hasPoints(student, points))
      written.points.push(points);
    if (comment && !this.hasComment(student, comment)) written.comments.push(digestOfComment(comment));
    this.#students.set(student, written);
  }

  save(): void {
    if (this.#students.size === 0) return;
    makePrivateFolder(this.#out);
    writeStored(join(this.#out, PRIVATE.imports), IMPORTS, { students: Object.fromEntries(this.#students) });
  }
}
