import type * as z from 'zod/mini';
import { checkShape } from '../formats/shapes.ts';

/** Something came off the queue that no run or worker of this version would have put there. */
export class Malformed extends Error {}

export function parsed<Shape>(schema: z.ZodMiniType<Shape>, value: unknown): Shape {
  const { data, problem } = checkShape(schema, value);
  if (problem !== undefined) throw new Malformed(problem);
  return data;
}
