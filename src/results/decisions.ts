// Whom each of the instructor's decisions is for, and whether it is still about what they handed in.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { digestOf } from '../common/names.ts';
import { suggestion } from '../common/suggest.ts';
import type { DecisionSubject } from '../entries/decision.ts';
import type { StudentJson } from '../entries/downloads/students.ts';
import { readYamlText } from '../files/yaml.ts';
import { DECISIONS_NAME, type Decision, type DecisionBlock, parseDecisions } from './decisions-file.ts';

export const DECISIONS_FILE = 'decisions.yml';
const MOST_BYTES = 5_000_000;
const NO_UPLOAD = 'none';
const OUTLAST_AN_UPLOAD = ['excuse', 'extend', 'showName'];
/** A group hands in one team, so these are for all of it, under whichever member they stand. */
const FOR_WHOLE_GROUP = ['use', 'accept', 'late', 'showName'] as const;

type Member = StudentJson & { readonly email?: string };

/** Ids stay text, so 007 is not 7. */
const comparable = (key: string) => key.normalize().trim().toLowerCase();

export const uploadOf = ({ fingerprint }: DecisionSubject): string =>
  fingerprint ? digestOf(fingerprint).toString('hex', 0, 4) : NO_UPLOAD;

/** These were decided on seeing some files, and say nothing of others. The rest is about the student. */
export const isAboutUpload = ({ use, accept, mark, late }: Decision): boolean =>
  [use, accept, mark, late].some((each) => each !== undefined);

/** Whether it makes a student who handed in nothing a member of this entry. */
const joins = ({ decision }: DecisionBlock, { id }: DecisionSubject) => decision.use === id;

/** What the block's upload line should say now. */
export const uploadFor = (block: DecisionBlock, subject: DecisionSubject): string =>
  joins(block, subject) ? NO_UPLOAD : uploadOf(subject);

export const isOutdated = (block: DecisionBlock, subject: DecisionSubject): boolean =>
  isAboutUpload(block.decision) && block.upload !== undefined && block.upload !== uploadFor(block, subject);

function stillStanding(block: DecisionBlock, subject: DecisionSubject): Decision {
  const stands = (key: string) =>
    isOutdated(block, subject) ? OUTLAST_AN_UPLOAD.includes(key) : key !== 'use' || !joins(block, subject);
  return Object.fromEntries(Object.entries(block.decision).filter(([key]) => stands(key)));
}

const keysOf = ({ id, email }: Member) => [id, email ?? ''].filter(Boolean).map(comparable);
const partsOf = ({ field }: DecisionBlock) => field.name.split(',').map(comparable).filter(Boolean);

/** Equal for the same decision on two lines. */
export const withoutPlaces = (value: unknown) =>
  JSON.stringify(value, (key, each) => (key === 'place' ? undefined : each));

/** One decision of several that have an equal say. Throws if they differ on one of `keys`, or on any. */
function agreed(
  blocks: readonly DecisionBlock[],
  subject: DecisionSubject,
  keys?: readonly string[],
): Decision {
  const decided = new Map<string, { value: unknown; block: DecisionBlock }>();
  for (const block of blocks) {
    for (const [key, value] of Object.entries(stillStanding(block, subject))) {
      if (keys && !keys.includes(key)) continue;
      const earlier = decided.get(key);
      if (earlier && withoutPlaces(earlier.value) !== withoutPlaces(value))
        throw block.field.mistake(
          `${key} differs from that at ${earlier.block.field.place}, and both are for ${subject.id}. Keep one.`,
        );
      decided.set(key, { value, block });
    }
  }
  const decision: Decision = Object.fromEntries([...decided].map(([key, { value }]) => [key, value]));
  if (decision.mark && decision.excuse)
    throw blocks[0].field.mistake(
      `${subject.id} has a mark, at ${decision.mark.place}, and is excused. Keep one.`,
    );
  return decision;
}

export class Decisions {
  readonly path: string;
  readonly text: string;
  readonly blocks: readonly DecisionBlock[];
  /** By the whole key, and by each id in it. */
  readonly #byKey = new Map<string, DecisionBlock[]>();

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
    this.blocks = parseDecisions(text, path);
    for (const block of this.blocks)
      for (const key of new Set([comparable(block.field.name), ...partsOf(block)]))
        this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), block]);
  }

  /** There are none if there is no file yet. */
  static read(path: string): Decisions {
    return new Decisions(path, existsSync(path) ? readYamlText(path, DECISIONS_NAME, MOST_BYTES) : '');
  }

  /** Those under the entry's id, and those under the id of this student, or of any of its students. */
  blocksFor({ id, students = [] }: DecisionSubject, student?: Member): DecisionBlock[] {
    const keys = [comparable(id), ...(student ? [student] : students).flatMap(keysOf)];
    return [...new Set(keys.flatMap((key) => this.#byKey.get(key) ?? []))];
  }

  forEntry(subject: DecisionSubject): Pick<Decision, (typeof FOR_WHOLE_GROUP)[number]> & { from: string } {
    const decision = agreed(this.blocksFor(subject), subject, FOR_WHOLE_GROUP);
    return { ...decision, from: dirname(resolve(this.path)) };
  }

  /** What stands under a student's id alone takes the place of what stands under their group's. */
  forStudent(subject: DecisionSubject, student?: Member): Decision {
    const blocks = this.blocksFor(subject, student);
    const isOwn = ({ field }: DecisionBlock) => student && keysOf(student).includes(comparable(field.name));
    const own = agreed(blocks.filter(isOwn), subject);
    const { mark, excuse, ...shared } = agreed(
      blocks.filter((block) => !isOwn(block)),
      subject,
    );
    const { from: _, ...forEntry } = this.forEntry(subject);
    return { ...shared, ...(!own.mark && !own.excuse && { mark, excuse }), ...own, ...forEntry };
  }

  /** The entries that each block is for. */
  subjectsByBlock(subjects: readonly DecisionSubject[]): Map<DecisionBlock, DecisionSubject[]> {
    const found = new Map(this.blocks.map((block) => [block, [] as DecisionSubject[]]));
    for (const subject of subjects)
      for (const block of this.blocksFor(subject)) found.get(block)?.push(subject);
    return found;
  }

  /**
   * Throws if a key fits two entries, or has never fitted any: a mistyped id would cost its student the
   * decision. Returns warnings of the decisions that do not apply in this run.
   */
  check(subjects: readonly DecisionSubject[]): string[] {
    const known = subjects.flatMap(({ id, students = [] }) => [comparable(id), ...students.flatMap(keysOf)]);
    const isKnown = new Set(known);
    const warnings: string[] = [];
    for (const [block, [subject, other]] of this.subjectsByBlock(subjects)) {
      const { field, decision, upload } = block;
      if (Object.keys(decision).length === 0) continue;
      if (other)
        throw field.mistake(
          `${field.name} fits both ${subject.id} and ${other.id}. Give each its own lines, under that name if one student has both.`,
        );
      const unknown = !isKnown.has(comparable(field.name)) && partsOf(block).find((id) => !isKnown.has(id));
      if (unknown && upload === undefined)
        throw field.mistake(
          `no student or entry has the id ${unknown}.${suggestion(unknown, known)} If that student has yet to hand in, add the line upload: ${NO_UPLOAD} under it.`,
        );
      if (unknown)
        warnings.push(`${field.place}: ${unknown} is not in this run, so nothing is applied to them.`);
      if (subject && isOutdated(block, subject))
        warnings.push(
          `${field.place}: what you decided for ${field.name} was about another upload, and is not applied. If it still stands, write upload: ${uploadFor(block, subject)} there.`,
        );
    }
    return warnings;
  }
}
