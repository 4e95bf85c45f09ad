import type { ClassAnnouncer } from '../results/class-run.ts';
import type { OperationCaller } from './setup.ts';

/** The caller of a tournament or a grading, which may report on the class as it is read. */
export interface ClassCaller extends OperationCaller, Partial<ClassAnnouncer> {}

export function announcerFor(caller: ClassCaller): ClassAnnouncer {
  return {
    held: (awaiting, run) => caller.held?.(awaiting, run),
    found(found) {
      caller.found?.(found);
      for (const warning of found.warnings) caller.warn(warning);
    },
    admitted(admitted) {
      caller.admitted?.(admitted);
      for (const { id, team } of admitted.entries)
        for (const warning of team.warnings) caller.warn(`${id}: ${warning}`);
    },
  };
}
