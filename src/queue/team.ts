// A team as it lies on the server: its code as JSON, known by the digest of that text.
import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { wholeNumber } from '../formats/shapes.ts';
import { isBuiltIn } from '../pack/built-in.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { staysInFolder } from '../process/work-folder.ts';
import { Malformed, parsed } from './malformed.ts';

const build = z.strictObject({
  module: z.string(),
  pages: z.strictObject({ initial: wholeNumber(0), maximum: wholeNumber(0) }),
  needsClock: z.optional(z.literal(true)),
  lines: z.array(z.tuple([z.number(), z.string()])),
});
const file = z.strictObject({
  name: z.string().check(z.refine(staysInFolder, "leads out of the team's folder")),
  base64: z.string(),
  executable: z.boolean(),
});
const codeSchema: z.ZodMiniType<TeamCode> = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('built-in'),
    id: z.string().check(z.refine(isBuiltIn, 'is no built-in team')),
  }),
  z.strictObject({
    kind: z.literal('script'),
    entry: z.string(),
    factory: z.string(),
    sourceMap: z.string(),
  }),
  z.strictObject({
    kind: z.literal('program'),
    language: z.enum(['python', 'tcl', 'any']),
    files: z.array(file).check(z.minLength(1)),
    packageName: z.optional(z.string()),
  }),
  z.strictObject({ kind: z.literal('wasm'), build, classicBuild: z.optional(build) }),
]);

export const writeTeam = (code: TeamCode): string => JSON.stringify(code);
export const teamDigest = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Throws a `Malformed`. */
export function readTeam(text: string, digest: string): TeamCode {
  if (teamDigest(text) !== digest) throw new Malformed('a team does not match its digest');
  try {
    return parsed(codeSchema, JSON.parse(text));
  } catch (error) {
    throw new Malformed(`in a team, ${error instanceof Malformed ? error.message : 'the text is not JSON'}`);
  }
}
